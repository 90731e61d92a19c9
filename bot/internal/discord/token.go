package discord

import (
	"fmt"
	"regexp"
)

type tokenFault struct {
	shape  *regexp.Regexp
	advice string
}

// These can be told without asking Discord.
var malformedTokens = []tokenFault{
	{regexp.MustCompile(`^["'“‘<]|["'”’>]$`), "Leave out the quotes or brackets around it."},
	{regexp.MustCompile(`^(?i)bot\s`), `Leave out the word "Bot" in front of it.`},
	{regexp.MustCompile(`[^!-~]`), "It holds a space, a line break or an unusual character; copy it again."},
}

// These explain a refusal: most are look-alikes from the Developer Portal.
var refusedTokens = []tokenFault{
	{regexp.MustCompile(`^\d{17,20}$`), "It looks like the application id."},
	{regexp.MustCompile(`^[0-9a-f]{64}$`), "It looks like the public key."},
	{regexp.MustCompile(`^[\w-]{32}$`), "It looks like the client secret from the OAuth2 page."},
	{regexp.MustCompile(`^[^.]*\.?[^.]*$`), "A bot's token has three parts with dots between them; copy all of it."},
	{regexp.MustCompile(``), "It may have been reset, or cut short when it was copied."},
}

func (c *Client) checkToken() error { return diagnose(c.cfg.Token, malformedTokens) }

func (c *Client) badToken() error { return diagnose(c.cfg.Token, refusedTokens) }

func diagnose(token string, faults []tokenFault) error {
	for _, fault := range faults {
		if fault.shape.MatchString(token) {
			return fmt.Errorf("%w. %s\nFor a new token, open %s/developers/applications, "+
				"choose the application, then Bot, then Reset Token", ErrBadToken, fault.advice, defaultURL)
		}
	}
	return nil
}
