package discord

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf16"
)

// Discord's limits on text that this package shortens to fit.
const (
	maxAltText    = 1024
	maxChoiceName = 100
	maxThreadName = 100
)

// Escape makes a user's text show as written wherever Markdown applies: on
// one line, with no formatting, link or mention, and with right-to-left
// letters isolated so that they cannot reorder the words around them.
func Escape(text string) string {
	var b strings.Builder
	rightToLeft, leadingDigits := false, true
	for _, r := range oneLine(text) {
		// "1." would start a list.
		if strings.ContainsRune("\\`|*_~>#-[]<@:/", r) || r == '.' && leadingDigits {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
		leadingDigits = leadingDigits && unicode.IsDigit(r)
		rightToLeft = rightToLeft || unicode.In(r, rightToLeftScripts...)
	}
	if rightToLeft {
		return "\u2068" + b.String() + "\u2069"
	}
	return b.String()
}

var rightToLeftScripts = []*unicode.RangeTable{
	unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana, unicode.Nko,
	unicode.Samaritan, unicode.Mandaic, unicode.Adlam, unicode.Hanifi_Rohingya,
}

// Plain prepares text for places without Markdown, such as labels, footers
// and thread names: one line, cut with an ellipsis to at most limit
// characters. It counts in UTF-16, the stricter way of reading the limits.
func Plain(text string, limit int) string {
	text = oneLine(text)
	length, cut := 0, 0
	for i, r := range text {
		if length < limit {
			cut = i
		}
		if length += utf16.RuneLen(r); length > limit {
			return text[:cut] + "…"
		}
	}
	return text
}

func oneLine(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return -1
		}
		return r
	}, text))
}

// Mention shows a user's name. It notifies only those in [Message.Ping].
func Mention(userID string) string { return "<@" + userID + ">" }

// ChannelMention links to a channel or thread.
func ChannelMention(channelID string) string { return "<#" + channelID + ">" }

// Timestamp shows a time in the reader's zone, in one of Discord's styles:
// 'R' is relative, 'd' a date, 'f' a date and time.
func Timestamp(t time.Time, style byte) string { return fmt.Sprintf("<t:%d:%c>", t.Unix(), style) }

// MessageLink is a message's URL. The guild's id is empty in a direct
// message; with no message's id the link opens the channel.
func MessageLink(guildID, channelID, messageID string) string {
	if guildID == "" {
		guildID = "@me"
	}
	return strings.TrimSuffix(fmt.Sprintf("%s/channels/%s/%s/%s", defaultURL, guildID, channelID, messageID), "/")
}
