// Package discord makes discordgo safe to lean on.
//
// The rest of the bot sees only the small types here, with ids as strings.
// A [Client] keeps to Discord's rate limits, retries without ever posting a
// message twice, and returns errors that hold no token. [Client.Listen]
// supervises the gateway, and never logs in often enough to get a token reset.
package discord
