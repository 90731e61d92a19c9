package ops

import (
	"fmt"
	"net/http"
	"os"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

const prefix = "starhop_"

// durationBuckets take in the three seconds that Discord allows for an answer.
var durationBuckets = []float64{.01, .025, .05, .1, .25, .5, 1, 2, 3, 10}

type metrics struct {
	registry  *prometheus.Registry
	connected atomic.Bool

	requests       *prometheus.CounterVec
	requestTime    prometheus.Histogram
	interactions   *prometheus.HistogramVec
	lastBackup     prometheus.Gauge
	backupFailures prometheus.Counter
}

func newMetrics(database string) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	m := &metrics{
		registry: registry,
		requests: add.NewCounterVec(prometheus.CounterOpts{
			Name: prefix + "discord_requests_total", Help: "Requests to Discord; status 0 got no answer.",
		}, []string{"route", "status"}),
		requestTime: add.NewHistogram(prometheus.HistogramOpts{
			Name: prefix + "discord_request_seconds", Help: "Round trips to Discord.", Buckets: durationBuckets,
		}),
		interactions: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: prefix + "interaction_seconds", Help: "Time spent handling each interaction.", Buckets: durationBuckets,
		}, []string{"name"}),
		lastBackup: add.NewGauge(prometheus.GaugeOpts{
			Name: prefix + "last_backup_timestamp_seconds", Help: "When the latest scheduled backup was made.",
		}),
		backupFailures: add.NewCounter(prometheus.CounterOpts{
			Name: prefix + "backup_failures_total", Help: "Scheduled backups that failed.",
		}),
	}
	m.Gauge("connected", "1 while every shard is connected to Discord.", func() float64 {
		if m.connected.Load() {
			return 1
		}
		return 0
	})
	m.Gauge("database_bytes", "The size of the database's file.", func() float64 {
		info, err := os.Stat(database)
		if err != nil {
			return 0
		}
		return float64(info.Size())
	})
	return m
}

// Connected sets whether the bot is healthy: connected to Discord on every shard.
func (m *metrics) Connected(up bool) { m.connected.Store(up) }

// Request counts one attempt at a call to Discord.
func (m *metrics) Request(route string, status int, took time.Duration) {
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
	m.requestTime.Observe(took.Seconds())
}

// Interaction counts a handled interaction. Its name must come from a fixed
// set, such as the commands' paths, and never from a member's input.
func (m *metrics) Interaction(name string, took time.Duration) {
	m.interactions.WithLabelValues(name).Observe(took.Seconds())
}

// Gauge adds a figure that is read at each scrape, named starhop_NAME.
func (m *metrics) Gauge(name, help string, read func() float64) {
	promauto.With(m.registry).NewGaugeFunc(prometheus.GaugeOpts{Name: prefix + name, Help: help}, read)
}

func (m *metrics) handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if !m.connected.Load() {
			http.Error(w, "not connected to Discord", http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	return mux
}
