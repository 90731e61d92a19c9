package engine

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// maxText is the longest move, rules or position text that is read, in bytes.
const maxText = 1024

func checkLength(what, text string) error {
	if len(text) > maxText {
		return fmt.Errorf("%s can be at most %d bytes long, and this has %d", what, maxText, len(text))
	}
	return nil
}

// plain undoes what keyboards and chat clients do to a text: full-width forms
// become ASCII, quotes and backticks become spaces, and invisible marks go.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= '！' && r <= '～' {
			r += '!' - '！'
		}
		switch {
		case unicode.IsSpace(r), r == '`', r == '´', unicode.Is(unicode.Quotation_Mark, r):
			return ' '
		case unicode.In(r, unicode.Cf, unicode.Variation_Selector):
			return -1
		case strings.ContainsRune("ーｰ一ㅡ", r): // typed as dashes, though Unicode counts them as letters
			return '-'
		case r == 'İ': // a Turkish keyboard's capital i
			return 'I'
		}
		return r
	}, text)
}

// quote makes a piece of input safe and short enough to repeat in an error.
func quote(text string) string {
	if runes := []rune(text); len(runes) > 24 {
		text = string(runes[:24]) + "…"
	}
	return strconv.Quote(text)
}

// either lists words as "a, b or c".
func either(words []string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

// count puts a number before a noun.
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
