package web

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/starhop-bot/starhop/bot/internal/host"
	"github.com/starhop-bot/starhop/engine/match"
	"github.com/starhop-bot/starhop/storage"
)

// failure is an answer other than success, in words for the person at the page.
type failure struct {
	status int
	text   string
}

func (f failure) Error() string { return f.text }

const askAgain = ` Tap "Open board" under the game in Discord for a new one.`

var (
	errBadLink   = failure{http.StatusUnauthorized, "This link is incomplete or has been changed." + askAgain}
	errExpired   = failure{http.StatusUnauthorized, "This link has expired." + askAgain}
	errGone      = failure{http.StatusGone, "This game is no longer here. Start another in Discord with /play."}
	errWatching  = failure{http.StatusForbidden, "This link only watches. Start your own game in Discord with /play."}
	errMalformed = failure{http.StatusBadRequest, "That request could not be read. Reload the page and try again."}
	errTooLarge  = failure{http.StatusRequestEntityTooLarge, "That request is larger than 1 KB. Reload the page and try again."}
	errTooFast   = failure{http.StatusTooManyRequests, "That was too fast. Wait a few seconds and try again."}
	errManyPages = failure{http.StatusTooManyRequests, "You have too many boards open. Close one, and this one will carry on."}
	errFull      = failure{http.StatusServiceUnavailable, "The web board is full just now. It will keep trying, and you can still move in Discord."}
	errInternal  = failure{http.StatusInternalServerError, "Something went wrong on our side. Your game is safe: try again in a moment."}
)

// route answers, in JSON, the holder of a good link.
func (b *Board) route(answer func(*http.Request, pass) (any, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p, err := b.admit(r)
		var value any
		if err == nil {
			value, err = answer(r, p)
		}
		if err != nil {
			b.fail(w, err)
			return
		}
		reply(w, http.StatusOK, value)
	})
}

// admit counts a good link against its member, so that no stranger can use up
// their allowance, and a bad one against its address.
func (b *Board) admit(r *http.Request) (pass, error) {
	p, err := b.readToken(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
	limit, key := b.members, p.member
	if err != nil {
		limit, key = b.visitors, visitor(r)
	}
	if !limit.allow(key, b.host.Clock.Now()) {
		return p, errTooFast
	}
	return p, err
}

func (b *Board) fail(w http.ResponseWriter, err error) {
	f, known := errors.AsType[failure](err)
	if errors.Is(err, host.ErrNoTable) || errors.Is(err, storage.ErrNotFound) {
		f = errGone
	} else if refusal, told := errors.AsType[match.Refusal](err); told {
		f = failure{http.StatusConflict, string(refusal)}
	} else if !known {
		b.host.Log.Error("the web board cannot answer", "error", err)
		f = errInternal
	}
	switch f.status {
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		w.Header().Set("Retry-After", "5")
	}
	reply(w, f.status, map[string]string{"error": f.text})
}

func reply(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // a page that has gone will ask again
}

func readBody(r *http.Request, into any) error {
	body, err := io.ReadAll(r.Body)
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		return errTooLarge
	}
	if err != nil || json.Unmarshal(body, into) != nil {
		return errMalformed
	}
	return nil
}
