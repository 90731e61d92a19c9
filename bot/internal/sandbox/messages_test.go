package sandbox_test

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/starhop-bot/starhop/bot/internal/sandbox"
)

func text(n int) string { return strings.Repeat("é", n) }

func many(n int, build func(name string) object) []object {
	list := make([]object, n)
	for i := range list {
		list[i] = build("n" + strconv.Itoa(i))
	}
	return list
}

func with(base object, key string, value any) object {
	changed := maps.Clone(base)
	changed[key] = value
	return changed
}

func embed(e object) object         { return object{"embeds": []object{e}} }
func oneRow(parts ...object) object { return object{"components": []object{row(parts...)}} }
func menuOption(name string) object { return object{"label": name, "value": name} }
func menuOf(options ...object) object {
	return object{"type": 3, "custom_id": "menu", "options": options}
}

func picture(name string) *discordgo.File {
	var data bytes.Buffer
	_ = png.Encode(&data, image.NewGray(image.Rect(0, 0, 3, 2)))
	return &discordgo.File{Name: name, Reader: &data}
}

func TestMessageLimitsAreExact(t *testing.T) {
	r := newRig(t, sandbox.Options{})
	field := func(name string) object { return object{"name": name, "value": "v"} }
	option := func(key string) func(int) object {
		return func(n int) object { return oneRow(menuOf(with(menuOption("a"), key, text(n)))) }
	}
	for name, c := range map[string]struct {
		limit int
		body  func(n int) object
	}{
		"content":     {2000, func(n int) object { return object{"content": text(n)} }},
		"nonce":       {25, func(n int) object { return with(hello, "nonce", text(n)) }},
		"embeds":      {10, func(n int) object { return object{"embeds": slices.Repeat([]object{{"title": "t"}}, n)} }},
		"title":       {256, func(n int) object { return embed(object{"title": text(n)}) }},
		"description": {4096, func(n int) object { return embed(object{"description": text(n)}) }},
		"footer":      {2048, func(n int) object { return embed(object{"footer": object{"text": text(n)}}) }},
		"author":      {256, func(n int) object { return embed(object{"author": object{"name": text(n)}}) }},
		"fields":      {25, func(n int) object { return embed(object{"fields": many(n, field)}) }},
		"field name":  {256, func(n int) object { return embed(object{"fields": []object{field(text(n))}}) }},
		"field value": {1024, func(n int) object { return embed(object{"fields": []object{{"name": "n", "value": text(n)}}}) }},
		"all embeds": {6000, func(n int) object {
			return object{"embeds": []object{{"description": text(3000)}, {"description": text(n - 3000)}}}
		}},
		"rows": {5, func(n int) object {
			return object{"components": many(n, func(name string) object { return row(button(name)) })}
		}},
		"buttons":            {5, func(n int) object { return oneRow(many(n, button)...) }},
		"label":              {80, func(n int) object { return oneRow(button(text(n))) }},
		"custom_id":          {100, func(n int) object { return oneRow(with(button("a"), "custom_id", text(n))) }},
		"options":            {25, func(n int) object { return oneRow(menuOf(many(n, menuOption)...)) }},
		"option label":       {100, option("label")},
		"option value":       {100, option("value")},
		"option description": {100, option("description")},
		"placeholder":        {150, func(n int) object { return oneRow(with(menuOf(menuOption("a")), "placeholder", text(n))) }},
		"max_values":         {2, func(n int) object { return oneRow(with(menuOf(many(2, menuOption)...), "max_values", n)) }},
		"link": {512, func(n int) object {
			return oneRow(object{"type": 2, "style": 5, "label": "a", "url": "http://localhost/" + text(n-17)})
		}},
	} {
		r.refused(name+" at the limit", r.post(r.general, c.body(c.limit)), 0)
		r.refused(name+" past the limit", r.post(r.general, c.body(c.limit+1)), 50035)
	}
}

func TestMalformedMessagesAreRefused(t *testing.T) {
	r := newRig(t, sandbox.Options{})
	for name, body := range map[string]object{
		"a custom_id twice":      oneRow(button("a"), with(button("a"), "disabled", true)),
		"a menu beside a button": oneRow(button("a"), menuOf(menuOption("a"))),
		"a value twice":          oneRow(menuOf(menuOption("a"), menuOption("a"))),
		"a link with an id":      oneRow(with(with(button("a"), "style", 5), "url", "http://localhost/")),
		"a blank button":         oneRow(with(button("a"), "label", "")),
		"an arrow for an emoji":  oneRow(with(button("a"), "emoji", object{"name": "←"})),
		"an empty row":           oneRow(),
		"a button with no row":   {"components": []object{button("a")}},
		"an empty embed":         embed(object{}),
		"content as a number":    {"content": 3},
		"ephemeral in a channel": with(hello, "flags", 64),
		"parse and users":        with(hello, "allowed_mentions", object{"parse": []string{"users"}, "users": []string{"1"}}),
		"a reply to nothing":     with(hello, "message_reference", object{"message_id": "1"}),
		"a file never uploaded":  with(hello, "attachments", []object{{"id": "0"}}),
	} {
		r.refused(name, r.post(r.general, body), 50035)
	}
	r.refused("only spaces", r.post(r.general, object{"content": " \n"}), 50006)
	equal(t, "messages made", len(r.general.Messages()), 0)
	equal(t, "the log's last line", last(r.Refused()).String(), "POST /channels/{channel_id}/messages: 400 (50006) Cannot send an empty message")
	for _, emoji := range []string{"↩️", "🔴", "1️⃣", "👍🏽", "🇬🇧", "❤️‍🔥"} {
		r.refused(emoji, r.post(r.general, oneRow(with(button("a"), "emoji", object{"name": emoji}))), 0)
	}
}

func TestEditsAppendFilesUnlessAttachmentsAreListed(t *testing.T) {
	r := newRig(t, sandbox.Options{})
	sent := must(r.dg.ChannelMessageSendComplex(r.general.ID, &discordgo.MessageSend{Content: "board", Files: []*discordgo.File{picture("a.png")}}))
	edit := func(version string, body object, file string) string {
		must(r.raw("PATCH", version+"/channels/"+r.general.ID+"/messages/"+sent.ID, body, picture(file)))
		var names []string
		for _, a := range last(r.general.Messages()).Attachments {
			names = append(names, a.Filename)
		}
		return strings.Join(names, " ")
	}
	keepFirst := object{"attachments": []object{{"id": sent.Attachments[0].ID}}}
	equal(t, "no list", edit("v9", object{}, "b.png"), "a.png b.png")
	equal(t, "v9 keeps the first", edit("v9", keepFirst, "c.png"), "a.png c.png")
	equal(t, "v10 wants new ones listed", edit("v10", keepFirst, "d.png"), "a.png")
	swap := embed(object{"image": object{"url": "attachment://e.png"}})
	swap["attachments"] = []object{{"id": "0", "filename": "e.png", "description": "A star"}}
	equal(t, "swapped", edit("v10", swap, "e.png"), "e.png")

	msg := last(r.general.Messages())
	board, _ := msg.Picture()
	equal(t, "absent content", msg.Content, "board")
	equal(t, "alt text", board.Description, "A star")
	equal(t, "width", board.Width, 3)
	served := must(http.Get(msg.Embeds[0].Image.URL))
	defer served.Body.Close()
	equal(t, "bytes served", string(must(io.ReadAll(served.Body))), string(must(io.ReadAll(picture("").Reader))))
}

func TestUploadLimits(t *testing.T) {
	r := newRig(t, sandbox.Options{Lean: true})
	files := func(n, size int) (list []*discordgo.File) {
		for range n {
			list = append(list, &discordgo.File{Name: "a.txt", Reader: bytes.NewReader(make([]byte, size))})
		}
		return list
	}
	described := func(n int) object { return object{"attachments": []object{{"id": 0, "description": text(n)}}} }
	r.refused("eleven files", r.post(r.general, hello, files(11, 1)...), 50035)
	r.refused("long alt text", r.post(r.general, described(1025), files(1, 1)...), 50035)
	r.refused("a byte too many", r.post(r.general, hello, files(1, 10<<20+1)...), 50045)
	r.refused("10 MiB", r.post(r.general, described(1024), files(1, 10<<20)...), 0)
	file := last(r.general.Messages()).Attachments[0]
	equal(t, "size", file.Size, 10<<20)
	equal(t, "bytes that a lean server keeps", len(file.Data), 0)
}

func TestWhoIsNotified(t *testing.T) {
	r := newRig(t, sandbox.Options{})
	both, everyone := object{"content": r.ada.Mention() + r.bob.Mention()}, object{"content": "@everyone"}
	for name, c := range map[string]struct {
		body     object
		ada, bob int
	}{
		"by default":         {both, 1, 1},
		"everyone":           {everyone, 1, 1},
		"everyone, silenced": {with(everyone, "allowed_mentions", object{"parse": []string{}}), 0, 0},
		"one listed":         {with(both, "allowed_mentions", object{"users": []string{r.bob.ID}}), 0, 1},
		"listed, not named":  {with(hello, "allowed_mentions", object{"users": []string{r.bob.ID}}), 0, 0},
		"in an embed":        {embed(object{"description": r.ada.Mention()}), 0, 0},
		"a silent message":   {with(both, "flags", 1<<12), 0, 0},
	} {
		ada, bob := len(r.ada.Notifications()), len(r.bob.Notifications())
		r.ok(r.post(r.general, c.body))
		equal(t, name, [2]int{len(r.ada.Notifications()) - ada, len(r.bob.Notifications()) - bob}, [2]int{c.ada, c.bob})
	}
	cy := r.Member("Cy")
	edited := must(r.dg.ChannelMessageEdit(r.general.ID, last(r.general.Messages()).ID, cy.Mention()))
	equal(t, "mentions after an edit", edited.Mentions[0].ID, cy.ID)
	equal(t, "notified by an edit", len(cy.Notifications()), 0)
}

func TestAnEnforcedNonceCreatesOneMessage(t *testing.T) {
	r := newRig(t, sandbox.Options{})
	loose := with(hello, "nonce", "n")
	enforced := with(loose, "enforce_nonce", true)
	count := func(body object) int {
		r.ok(r.post(r.general, body))
		return len(r.general.Messages())
	}
	equal(t, "first", count(enforced), 1)
	equal(t, "repeated", count(enforced), 1)
	equal(t, "not enforced", count(loose), 2)
	r.clock.Advance(5 * time.Minute)
	equal(t, "minutes later", count(enforced), 3)
}
