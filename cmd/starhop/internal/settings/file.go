package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxFileSize     = 1 << 20
	windowsPathHint = `put a Windows path in single quotes, as in 'C:\Starhop\starhop.db'`
)

// loadFile reads the named file, or else the default one if it is there.
func (s *Settings) loadFile(named string) error {
	name := named
	if name == "" {
		name = defaultFile
	}
	text, err := readText(name)
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat(name + ".txt"); err == nil {
			return fmt.Errorf("there is no %s, but there is a %[1]s.txt, as Notepad names files; rename it", name)
		}
		if named == "" {
			return nil
		}
	}
	if err != nil {
		return fmt.Errorf("cannot read the settings: %w", err)
	}
	s.File = name
	if line, err := s.parseTOML(text, filepath.Dir(name)); err != nil {
		return fmt.Errorf("%s, line %d: %w", name, line, err)
	}
	return nil
}

// readText reads a small file in any of Notepad's encodings and line endings.
func readText(name string) (string, error) {
	f, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxFileSize+1))
	if err != nil {
		return "", err
	}
	if len(data) > maxFileSize {
		return "", fmt.Errorf("%s is over 1 MB, so it cannot be the right file", name)
	}

	unmarked := unicode.UTF8
	switch zero := bytes.IndexByte(data[:min(len(data), 2)], 0); {
	case zero == 0:
		unmarked = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case zero == 1:
		unmarked = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case !utf8.Valid(data):
		unmarked = charmap.Windows1252
	}
	text, _, err := transform.String(unicode.BOMOverride(unmarked.NewDecoder()), string(data))
	// Text copied from a web page brings no-break spaces with it.
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(text), err
}

// parseTOML applies a file's settings, and returns the line of any fault.
// Its errors never quote a line, which could hold the token.
func (s *Settings) parseTOML(text, dir string) (line int, err error) {
	var p unstable.Parser
	p.Reset([]byte(text))
	lineOfKey := map[string]int{}
	for p.NextExpression() {
		expr := p.Expression()
		var parts []string
		for it := expr.Key(); it.Next(); {
			parts = append(parts, string(it.Node().Data))
			line = p.Shape(it.Node().Raw).Start.Line
		}
		if expr.Kind != unstable.KeyValue {
			return line, errors.New("the settings have no [sections]; remove this line")
		}
		st, err := lookUp(strings.Join(parts, "."))
		if err != nil {
			return line, err
		}
		if first, ok := lineOfKey[st.key]; ok {
			return line, fmt.Errorf("%s is already set on line %d; keep one of the two", st.key, first)
		}
		lineOfKey[st.key] = line

		_, wantsList := st.field(s).(*[]string)
		value, err := valueText(expr.Value(), wantsList)
		if err == nil {
			err = st.set(s, value, dir)
		}
		if err != nil {
			return line, fmt.Errorf("%s: %w", st.key, err)
		}
	}

	fault, ok := errors.AsType[*unstable.ParserError](p.Error())
	if !ok {
		return line, p.Error()
	}
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	line = len(lines)
	if len(fault.Highlight) > 0 {
		line = min(line, p.Shape(p.Range(fault.Highlight)).Start.Line)
	}
	return line, fmt.Errorf("%s; %s", fault.Message, syntaxHint(lines[line-1]))
}

func syntaxHint(line string) string {
	switch {
	case strings.ContainsAny(line, "“”„‘’«»"):
		return `use straight quotes ("), not curly ones`
	case strings.HasPrefix(line, "```"):
		return "remove the lines of backquotes that came with the copied text"
	case strings.Contains(line, `\`):
		return windowsPathHint
	}
	return `write each setting as name = "value", with the quotes, and start a comment with #`
}

func valueText(value *unstable.Node, wantsList bool) (string, error) {
	switch {
	case value.Kind == unstable.Array && wantsList:
		var items []string
		for it := value.Children(); it.Next(); {
			item, err := valueText(it.Node(), false)
			if err != nil {
				return "", err
			}
			items = append(items, item)
		}
		return strings.Join(items, ","), nil
	case value.Kind == unstable.Integer:
		return strings.ReplaceAll(string(value.Data), "_", ""), nil
	case value.Kind == unstable.String, value.Kind == unstable.Float:
		return string(value.Data), nil
	}
	return "", errors.New("this takes one number, or one piece of text in quotes")
}

// lookUp finds a key in any letter case, and suggests one for a misspelling.
func lookUp(key string) (setting, error) {
	folded := strings.ReplaceAll(strings.ToLower(key), "-", "_")
	if i := slices.IndexFunc(table, func(st setting) bool { return st.key == folded }); i >= 0 {
		return table[i], nil
	}
	if len(key) > 40 {
		return setting{}, errors.New("there is no setting with so long a name")
	}
	folded = strings.TrimPrefix(folded, "starhop_")
	nearest := slices.MinFunc(table, func(a, b setting) int { return distance(folded, a.key) - distance(folded, b.key) })
	if distance(folded, nearest.key) <= max(2, len(nearest.key)/3) {
		return setting{}, fmt.Errorf("there is no setting %q; did you mean %s?", key, nearest.key)
	}
	return setting{}, fmt.Errorf("there is no setting %q; config.example.toml lists them all", key)
}

// distance counts the letters to add, drop or change to turn a into b.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
