package sandbox_test

import (
	"testing"

	"github.com/starhop-bot/starhop/bot/internal/sandbox"
)

func choice(name string) object { return object{"name": name, "value": name} }

func slash(name string, options ...object) object {
	return object{"name": name, "description": "d", "options": options}
}

func option(kind int, name string, options ...object) object {
	return with(slash(name, options...), "type", kind)
}

func (r *rig) register(commands ...object) error {
	return errOf(r.raw("PUT", "applications/"+r.Bot().ID+"/commands", commands))
}

func TestMalformedCommandsAreRefused(t *testing.T) {
	r := newRig(t, sandbox.Options{})
	plain := func(name string) object { return option(3, name) }
	wordy := func(name string) object {
		return with(plain(name), "choices", many(25, func(name string) object { return choice(name + text(90)) }))
	}
	for name, command := range map[string]object{
		"capitals":                 slash("Play"),
		"a space":                  slash("a b"),
		"a long name":              slash(text(33)),
		"no description":           with(slash("a"), "description", ""),
		"a long description":       with(slash("a"), "description", text(101)),
		"26 options":               slash("a", many(26, plain)...),
		"26 choices":               slash("a", with(plain("b"), "choices", many(26, choice))),
		"an option twice":          slash("a", plain("b"), plain("b")),
		"required after optional":  slash("a", plain("b"), with(plain("c"), "required", true)),
		"choices and autocomplete": slash("a", with(with(plain("b"), "choices", many(1, choice)), "autocomplete", true)),
		"text for a number":        slash("a", with(option(4, "b"), "choices", many(1, choice))),
		"an option by a command":   slash("a", option(1, "b"), plain("c")),
		"nested too deep":          slash("a", option(1, "b", option(1, "c"))),
		"over 8000 characters":     slash("a", many(2, wordy)...),
		"a described menu entry":   with(slash("Menu"), "type", 2),
	} {
		r.refused(name, r.register(command), 50035)
	}
	r.refused("a name twice", r.register(slash("a"), slash("a")), 50035)
	r.refused("101 commands", r.register(many(101, func(name string) object { return slash(name) })...), 30032)
	equal(t, "registered", len(r.Commands()), 0)
	r.refused("the deepest nesting", r.register(slash(text(32), option(2, "b", option(1, "c", wordy("d"))))), 0)
}

func TestOnlyNewCommandsCountAsCreated(t *testing.T) {
	r := newRig(t, sandbox.Options{})
	hundred := func(prefix string) error {
		return r.register(many(100, func(name string) object { return slash(prefix + name) })...)
	}
	r.ok(hundred("a"))
	id := r.Commands()[0].ID
	r.ok(hundred("a"))
	equal(t, "the id after a second PUT", r.Commands()[0].ID, id)
	r.ok(hundred("b"))
	r.refused("the 201st in a day", r.register(slash("c")), 30034)
}
