package settings

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/pflag"
)

const (
	configFlag  = "config"
	defaultFile = "config.toml"
)

// ErrFlag marks a fault in a flag, as against the environment or the file.
var ErrFlag = errors.New("invalid flag")

// AddFlags adds --config and the flags of the given keys, or of all if none
// are given. The token has no flag, since other users can read a command line.
func AddFlags(flags *pflag.FlagSet, keys ...string) {
	flags.SortFlags = false
	flags.String(configFlag, "", "the TOML `file` of settings (default "+defaultFile+", if there is one)")
	initial := defaults()
	for _, st := range table {
		if st.key != keyToken && (len(keys) == 0 || slices.Contains(keys, st.key)) {
			flags.String(st.flag(), st.show(&initial), st.help)
		}
	}
}

// Load reads the settings. An error names where the bad value came from.
func Load(flags *pflag.FlagSet, getenv func(string) string) (Settings, error) {
	s := defaults()
	named, _ := flags.GetString(configFlag)
	if err := s.loadFile(cmp.Or(named, getenv("STARHOP_CONFIG"))); err != nil {
		return s, err
	}

	// Later ones win, so STARHOP_TOKEN beats the other two.
	if token := strings.TrimSpace(getenv("DISCORD_TOKEN")); token != "" {
		s.Token, s.tokenFile = token, ""
	}
	for _, st := range slices.Backward(table) {
		if text := getenv(st.variable()); strings.TrimSpace(text) != "" {
			if err := st.set(&s, text, ""); err != nil {
				return s, fmt.Errorf("%s: %w", st.variable(), err)
			}
		}
	}

	for _, st := range table {
		if flags.Changed(st.flag()) {
			if err := st.set(&s, flags.Lookup(st.flag()).Value.String(), ""); err != nil {
				return s, fmt.Errorf("%w --%s: %w", ErrFlag, st.flag(), err)
			}
		}
	}
	return s, nil
}

// ReadToken fills in Token from the token's file, if one is set. Only the
// commands that talk to Discord need be able to read it.
func (s *Settings) ReadToken() error {
	if s.tokenFile == "" {
		return nil
	}
	text, err := readText(s.tokenFile)
	if err != nil {
		// Were a token pasted for the file's name, the error would print it.
		if base := filepath.Base(s.tokenFile); len(base) > 50 && strings.Count(base, ".") == 2 {
			return errors.New("the token's file is set to what looks like the token itself; use STARHOP_TOKEN for that")
		}
		return fmt.Errorf("cannot read the token's file: %w", err)
	}
	if s.Token = strings.TrimSpace(text); s.Token == "" {
		return fmt.Errorf("the token's file %s is empty; put the bot's token in it, and nothing else", s.tokenFile)
	}
	return nil
}

// resolve expands a leading ~, which no shell does in a file or a unit.
func resolve(name, dir string) (string, error) {
	if strings.ContainsFunc(name, unicode.IsControl) {
		return "", fmt.Errorf("%q holds a control character; %s", name, windowsPathHint)
	}
	if rest, ok := strings.CutPrefix(filepath.ToSlash(name), "~/"); ok {
		home, err := os.UserHomeDir()
		return filepath.Join(home, rest), err
	}
	if name == "" || dir == "" || filepath.IsAbs(name) {
		return name, nil
	}
	return filepath.Join(dir, name), nil
}

// Logger logs to w at the chosen level and format, and never shows the token.
func (s *Settings) Logger(w io.Writer) *slog.Logger {
	if len(s.Token) >= 8 { // anything shorter is no token, and would match ordinary words
		w = redactor{w, []byte(s.Token)}
	}
	options := &slog.HandlerOptions{Level: s.LogLevel}
	if s.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(w, options))
	}
	return slog.New(slog.NewTextHandler(w, options))
}

// redactor relies on slog writing each record in one piece.
type redactor struct {
	w      io.Writer
	secret []byte
}

func (r redactor) Write(p []byte) (int, error) {
	_, err := r.w.Write(bytes.ReplaceAll(p, r.secret, []byte("[redacted]")))
	return len(p), err
}
