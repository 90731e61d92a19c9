package sandbox

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

func (d *draft) check(flags int) *Error {
	var f form
	f.length(d.path+"content", d.Content.value, 0, 2000)
	f.embeds(d.path+"embeds", d.Embeds.value)
	f.rows(d.path+"components", d.Components.value, false)
	f.mentions(d.path+"allowed_mentions", d.AllowedMentions)
	if d.Flags&^flags != 0 {
		f.reject(d.path+"flags", "MESSAGE_FLAGS_INVALID", "These flags cannot be set here.")
	}
	nonce, _ := d.Nonce.(string)
	f.length(d.path+"nonce", nonce, 0, 25)
	for i, a := range d.Attachments.value {
		at := index(d.path+"attachments", i)
		f.require(at+".id", a.ID != "")
		f.length(at+".description", a.Description, 0, 1024)
		if a.Filename != nil {
			f.length(at+".filename", *a.Filename, 1, 1024)
		}
	}
	return f.err()
}

func (f *form) mentions(path string, allowed *allowedMentions) {
	if allowed == nil {
		return
	}
	for i, kind := range allowed.Parse {
		f.oneOf(index(path+".parse", i), kind == "users" || kind == "roles" || kind == "everyone")
	}
	for kind, ids := range map[string][]string{"users": allowed.Users, "roles": allowed.Roles} {
		f.count(path+"."+kind, len(ids), 0, 100)
		if len(ids) > 0 && slices.Contains(allowed.Parse, kind) {
			f.reject(path, "MESSAGE_ALLOWED_MENTIONS_PARSE_EXCLUSIVE", "parse and a list of "+kind+" are mutually exclusive.")
		}
		if len(slices.Compact(slices.Sorted(slices.Values(ids)))) < len(ids) {
			f.reject(path+"."+kind, "SET_TYPE_ALREADY_CONTAINS_VALUE", "The set already contains this value")
		}
	}
}

func (f *form) embeds(path string, embeds []Embed) {
	f.count(path, len(embeds), 0, 10)
	total := 0
	for i, e := range embeds {
		size := utf8.RuneCountInString(strings.Join(e.texts(), ""))
		total += size
		f.require(index(path, i)+".description", size > 0 || e.Image != nil || e.Thumbnail != nil)
		f.embed(index(path, i), e)
	}
	if total > 6000 {
		f.reject(path, "MAX_EMBED_SIZE_EXCEEDED", "Embed size exceeds maximum size of 6000")
	}
}

func (f *form) embed(at string, e Embed) {
	f.length(at+".title", e.Title, 0, 256)
	f.length(at+".description", e.Description, 0, 4096)
	f.within(at+".color", &e.Colour, 0, 0xffffff)
	f.length(at+".author.name", cmp.Or(e.Author, &EmbedAuthor{}).Name, 0, 256)
	f.length(at+".footer.text", cmp.Or(e.Footer, &EmbedFooter{}).Text, 0, 2048)
	f.address(at+".url", e.URL, "http", "https")
	f.address(at+".image.url", cmp.Or(e.Image, &EmbedImage{}).URL, "http", "https", "attachment")
	f.address(at+".thumbnail.url", cmp.Or(e.Thumbnail, &EmbedImage{}).URL, "http", "https", "attachment")
	if _, err := time.Parse(time.RFC3339, e.Timestamp); err != nil && e.Timestamp != "" {
		f.reject(at+".timestamp", "DATE_TIME_TYPE_PARSE", "Could not parse the time. Should be ISO8601.")
	}
	f.count(at+".fields", len(e.Fields), 0, 25)
	for i, field := range e.Fields {
		f.length(index(at+".fields", i)+".name", field.Name, 1, 256)
		f.length(index(at+".fields", i)+".value", field.Value, 1, 1024)
	}
}

func (f *form) address(path, address string, schemes ...string) {
	if address == "" {
		return
	}
	if u, err := url.Parse(address); err != nil || u.Host == "" || !slices.Contains(schemes, u.Scheme) {
		f.reject(path, "URL_TYPE_INVALID_URL", "Not a well formed URL.")
	}
}

// rows checks the components of a message or of a modal.
func (f *form) rows(path string, rows []Component, modal bool) {
	f.count(path, len(rows), 0, 5)
	seen := map[string]bool{}
	for i, row := range rows {
		at := index(path, i)
		f.oneOf(at+".type", row.Type == componentRow)
		f.count(at+".components", len(row.Components), 1, 5)
		for j, c := range row.Components {
			at := index(at+".components", j)
			if c.Type != componentButton && len(row.Components) > 1 {
				f.reject(at, "COMPONENT_LAYOUT_WIDTH_EXCEEDED", "The specified component exceeds the maximum width")
			}
			if c.CustomID != "" && seen[c.CustomID] {
				f.reject(at+".custom_id", "COMPONENT_CUSTOM_ID_DUPLICATED", "Component custom id cannot be duplicated")
			}
			seen[c.CustomID] = true
			f.control(at, c, modal)
		}
	}
}

func (f *form) control(at string, c Component, modal bool) {
	switch {
	case modal != (c.Type == componentTextInput) || c.Type < componentButton || c.Type > componentLastMenu:
		f.oneOf(at+".type", false)
	case c.Type == componentButton:
		f.button(at, c)
	case c.Type == componentTextInput:
		f.length(at+".custom_id", c.CustomID, 1, 100)
		f.length(at+".label", c.Label, 1, 45)
		f.length(at+".placeholder", c.Placeholder, 0, 100)
		f.length(at+".value", c.Value, 0, 4000)
		f.within(at+".style", &c.Style, 1, 2)
		f.within(at+".min_length", c.MinLength, 0, 4000)
		f.within(at+".max_length", c.MaxLength, 1, 4000)
	default:
		f.menu(at, c)
	}
}

func (f *form) button(at string, c Component) {
	f.within(at+".style", &c.Style, 1, buttonStyleLink)
	f.length(at+".label", c.Label, 0, 80)
	f.require(at+".label", strings.TrimSpace(c.caption()) != "")
	f.emoji(at+".emoji.name", c.Emoji)
	if c.CustomID != "" && c.URL != "" {
		f.reject(at, "BUTTON_COMPONENT_CUSTOM_ID_URL_MUTUALLY_EXCLUSIVE", "A custom id and url cannot both be specified")
	}
	if c.Style == buttonStyleLink {
		f.length(at+".url", c.URL, 1, 512)
		f.address(at+".url", c.URL, "http", "https", "discord")
	} else {
		f.length(at+".custom_id", c.CustomID, 1, 100)
	}
}

func (f *form) menu(at string, c Component) {
	f.length(at+".custom_id", c.CustomID, 1, 100)
	f.length(at+".placeholder", c.Placeholder, 0, 150)
	least, most := c.valueRange()
	f.within(at+".min_values", &least, 0, most)
	f.within(at+".max_values", &most, 1, 25)
	if c.Type != componentMenu {
		return
	}
	f.count(at+".options", len(c.Options), max(most, 1), 25)
	seen, defaults := map[string]bool{}, 0
	for i, option := range c.Options {
		at := index(at+".options", i)
		f.length(at+".label", option.Label, 1, 100)
		f.length(at+".value", option.Value, 1, 100)
		f.length(at+".description", option.Description, 0, 100)
		f.emoji(at+".emoji.name", option.Emoji)
		if seen[option.Value] {
			f.reject(at+".value", "SELECT_COMPONENT_OPTION_VALUE_DUPLICATED", "The specified option value is already used")
		}
		seen[option.Value] = true
		if option.Default {
			defaults++
		}
	}
	if defaults > most {
		f.reject(at+".options", "COMPONENT_TOO_MANY_DEFAULT_VALUES", "Too many options are marked as default.")
	}
}

func (c Component) valueRange() (least, most int) {
	return *cmp.Or(c.MinValues, new(1)), *cmp.Or(c.MaxValues, new(1))
}

// oneEmoji matches what Unicode counts as an emoji closely enough to tell it
// from the arrows, stars and discs that only look like one.
var oneEmoji = func() *regexp.Regexp {
	const base = `[©®‼⁉™ℹ↔-↙↩↪⌚⌛⌨⏏⏩-⏳⏸-⏺Ⓜ▪▫▶◀◻-◾☀-☄☎☑☔☕☘☝☠☢☣☦☪☮☯☸-☺♀♂♈-♓♟♠♣♥♦♨♻♾♿⚒-⚗⚙⚛⚜⚠⚡⚧⚪⚫⚰⚱⚽⚾⛄⛅⛈⛎⛏⛑⛓⛔⛩⛪⛰-⛵⛷-⛺⛽` +
		`✂✅✈-✍✏✒✔✖✝✡✨✳✴❄❇❌❎❓-❕❗❣❤➕-➗➡➰➿⤴⤵⬅-⬇⬛⬜⭐⭕〰〽㊗㊙\x{1F004}\x{1F0CF}\x{1F170}-\x{1F6FF}\x{1F7E0}-\x{1F7F0}\x{1F90C}-\x{1FAFF}]`
	const shaded = base + `[\x{FE0F}\x{1F3FB}-\x{1F3FF}]?`
	return regexp.MustCompile(`^(?:[0-9#*]\x{FE0F}?\x{20E3}|[\x{1F1E6}-\x{1F1FF}]{2}|` + shaded + `(?:\x{200D}` + shaded + `)*)$`)
}()

func (f *form) emoji(path string, e *Emoji) {
	if e != nil && e.ID == "" && !oneEmoji.MatchString(e.Name) {
		f.reject(path, "BUTTON_COMPONENT_INVALID_EMOJI", "Invalid emoji")
	}
}
