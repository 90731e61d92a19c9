package engine

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// MaxRecordSize is the largest record that ReadRecord takes, in bytes.
const MaxRecordSize = 1 << 20

var (
	tagLine     = regexp.MustCompile(`^\[\s*([A-Za-z][A-Za-z0-9_]*)\s*["“”„'](.*)["“”']\s*\]$`)
	escaped     = regexp.MustCompile(`\\(["\\])`)
	roundNumber = regexp.MustCompile(`(^|[\s,;])[0-9]+\s*[.):]+`)
	comment     = regexp.MustCompile(`\{[^{}]*\}|(^|\s)(#|//).*`)
	// joint is what links the holes of one move, with any spaces around it.
	joint = regexp.MustCompile(`(?i)\s*[\p{Pd}−→⇒➡>]+\s*|\s+to\s+`)
)

// line is a line of a record that is not blank.
type line struct {
	number int
	text   string
}

func (l line) fail(err error) error { return fmt.Errorf("line %d: %w", l.number, err) }

// ReadRecord reads a record as people edit and save it: UTF-8 or UTF-16, any line
// ends and letter case, a title above the tags, with or without round numbers and
// whole routes. An error names the line and the cause.
func ReadRecord(r io.Reader) (Record, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxRecordSize+1))
	if err != nil {
		return Record{}, err
	}
	if len(data) > MaxRecordSize {
		return Record{}, errors.New("the file is larger than 1 MiB, the limit for a record; check that it is the right file, with one game in it")
	}
	tags, moves, err := splitRecord(decodeText(data))
	if err != nil {
		return Record{}, err
	}
	record, err := readTags(tags)
	if err != nil {
		return Record{}, err
	}
	for _, l := range moves {
		if err := playLine(record.Game, l.text); err != nil {
			return Record{}, l.fail(err)
		}
	}
	return record, nil
}

// decodeText reads UTF-8, UTF-16 with or without its mark, or failing those Latin-1.
func decodeText(data []byte) string {
	var order binary.ByteOrder
	switch zero := bytes.IndexByte(data, 0); {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		order = binary.LittleEndian
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), zero >= 0 && zero%2 == 0:
		order = binary.BigEndian
	case zero >= 0:
		order = binary.LittleEndian
	case utf8.Valid(data):
		return string(data)
	default:
		runes := make([]rune, len(data))
		for i, b := range data {
			runes[i] = rune(b)
		}
		return string(runes)
	}
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units))
}

// splitRecord parts the tag lines from the lines of moves, and drops a title.
func splitRecord(text string) (tags, moves []line, err error) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "\x1a", "").Replace(text)
	for i, raw := range strings.Split(text, "\n") {
		l := line{i + 1, strings.TrimSpace(raw)}
		switch isTag := tagLine.MatchString(l.text); {
		case isTag && len(moves) > 0:
			return nil, nil, l.fail(errors.New("a tag follows the moves; put the tags first, and keep one game in a file"))
		case isTag:
			tags = append(tags, l)
		case strings.HasPrefix(l.text, "[") && (len(tags) > 0 || strings.ContainsAny(l.text, `"=`)):
			return nil, nil, l.fail(fmt.Errorf(`%s is not a tag; write one on each line, as in [Rules "players=2"]`, quote(l.text)))
		case len(tags) > 0 && strings.TrimSpace(comment.ReplaceAllString(l.text, "")) != "":
			moves = append(moves, l)
		}
	}
	return tags, moves, nil
}

func readTags(lines []line) (Record, error) {
	var record Record
	values := map[string]line{}
	for _, l := range lines {
		match := tagLine.FindStringSubmatch(l.text)
		name, value := strings.ToLower(match[1]), escaped.ReplaceAllString(match[2], "$1")
		if first, twice := values[name]; twice {
			return record, l.fail(fmt.Errorf("the tag %s is on line %d too; keep one", quote(match[1]), first.number))
		}
		values[name] = line{l.number, value}
		if _, colour := ParseColour(name); !colour && !strings.Contains(" game rules position result termination ", " "+name+" ") {
			record.Tags = append(record.Tags, Tag{match[1], value})
		}
	}
	text, ok := values["rules"]
	if !ok {
		return record, line{number: 1}.fail(errors.New(`the record has no Rules tag; put a line such as [Rules "players=2"] above the moves`))
	}
	rules, err := ParseRules(text.text)
	if err != nil {
		return record, text.fail(err)
	}
	start := Start(rules)
	if text, ok := values["position"]; ok {
		if start, err = ParsePosition(rules, text.text); err != nil {
			return record, text.fail(err)
		}
	}
	if record.Places, err = parseResult(rules, values["result"].text); err != nil {
		return record, values["result"].fail(err)
	}
	for seat := range rules.Players() {
		c := rules.Colour(seat)
		record.Players = append(record.Players, cmp.Or(values[c.String()].text, values[c.Letter()].text))
	}
	record.Game, record.Name, record.Termination = NewGame(start), values["game"].text, values["termination"].text
	return record, nil
}

// playLine plays the moves of one line.
func playLine(g *Game, text string) error {
	text = roundNumber.ReplaceAllString(comment.ReplaceAllString(plain(text), " "), " ")
	words := strings.FieldsFunc(joint.ReplaceAllString(text, "-"), func(r rune) bool { return strings.ContainsRune(" ,;|", r) })
	for i := 0; i < len(words); i++ {
		word := words[i]
		if word == "*" || strings.Trim(word, "0123456789.") == "" {
			continue // a result, or a round's number without its stop
		}
		if _, lone := g.now.Board().Hole(word); lone && i+1 < len(words) {
			i++ // the ends of one move, with a space between them
			word += "-" + words[i]
		}
		route, err := g.now.ParseMove(word)
		if err == nil {
			err = g.Play(route...)
		}
		if err != nil {
			return fmt.Errorf("%s cannot be played: %w", quote(word), err)
		}
	}
	return nil
}
