package engine

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var aroundEquals = regexp.MustCompile(`\s*[=:]\s*`)

// ParseRules reads name=value words and presets' names, such as "classic
// players=3". An option overrides a preset and its own earlier value; what is
// not named takes its default. The error for a combination that cannot be played
// names the nearest one that can.
func ParseRules(text string) (Rules, error) {
	if err := checkLength("a rules text", text); err != nil {
		return Rules{}, err
	}
	var c choices
	text = aroundEquals.ReplaceAllString(strings.ToLower(plain(text)), "=")
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' })
	for _, p := range presets {
		if slices.Contains(words, p.name) {
			for i, value := range p.choices {
				c[i] = max(c[i], value)
			}
		}
	}
	for _, word := range words {
		if slices.Contains(Presets(), word) {
			continue
		}
		if err := c.set(word); err != nil {
			return Rules{}, err
		}
	}
	if why := c.conflict(); why != "" {
		return Rules{}, fmt.Errorf("%s; the nearest that can be played is %s", why, c.nearest())
	}
	return Rules{c}, nil
}

func (c *choices) set(word string) error {
	if word == "players=5" {
		return errors.New("five cannot play; five people sit at a table of six (players=6) with one computer")
	}
	name, value, _ := strings.Cut(word, "=")
	var names []string
	for i, o := range options {
		names = append(names, o.name)
		if o.name != name {
			continue
		}
		index := slices.Index(o.values, value)
		if value == "" {
			return fmt.Errorf("%s needs a value, as in %s=%s; it can be %s", name, name, o.values[1], either(o.values))
		}
		if index < 0 {
			return fmt.Errorf("%s can be %s, not %s", name, either(o.values), quote(value))
		}
		c[i] = uint8(index)
		return nil
	}
	return fmt.Errorf("%s is not a rule; name a preset (%s), or write name=value for %s",
		quote(word), either(Presets()), either(names))
}

// String returns the table size and every option that is not the default.
func (r Rules) String() string {
	var words []string
	for i, o := range options {
		if r.choices[i] != 0 || i == optPlayers {
			words = append(words, o.name+"="+o.values[r.choices[i]])
		}
	}
	return strings.Join(words, " ")
}

// Changes returns, as name=value words, the options other than the table size
// that are not the default.
func (r Rules) Changes() []string {
	return slices.DeleteFunc(strings.Fields(r.String()), func(word string) bool {
		return strings.HasPrefix(word, "players=")
	})
}
