package discord

import (
	"errors"
	"strings"
	"testing"

	"github.com/starhop-bot/starhop/bot/internal/sandbox"
)

func TestCommandsArriveDecoded(t *testing.T) {
	s := newStage(t, sandbox.Options{}, Events{})
	bob := s.srv.Member("Bob")
	s.srv.Home().SetNick(bob, "Bobby")

	_, in := s.run("/play players:3 level:easy opponent:@Bob thread:true")
	thread, _ := in.Bool("thread")
	opponent, _ := in.Member("opponent")
	equal(t, []any{in.Kind, in.Command, in.Text("players"), in.Text("level"), thread, opponent, in.User, in.GuildID, in.Channel},
		[]any{KindCommand, "play", "3", "easy", true, User{ID: bob.ID, Name: "Bobby"}, User{ID: s.ada.ID, Name: "Ada"},
			s.srv.Home().ID, Channel{ID: s.channel.ID}})
	equal(t, []bool{in.AppPermissions.Has(Needed), in.Permissions.Has(ManageServer)}, []bool{true, false})
	_, isMember := in.Member("absent")
	equal(t, isMember, false)

	s.ada.In(s.channel.StartThread("side")).UserCommand("Challenge", bob)
	in = receive(t, s.interactions)
	equal(t, []any{in.Target.Name, in.Channel.IsThread(), in.Channel.ParentID}, []any{"Bobby", true, s.channel.ID})

	ix := s.ada.In(s.ada.DM()).Autocomplete("game move", "move", "n1")
	in = receive(t, s.interactions)
	equal(t, []any{in.Kind, in.Command, in.Focused, in.Text("move"), in.Channel.Type == channelDM},
		[]any{KindAutocomplete, "game move", "move", "n1", true})
	check(t, s.Suggest(t.Context(), in.Handle, nil))
	equal(t, len(must(ix.Choices())), 0)

	equal(t, s.ids.Mention("game move"), "</game move:"+s.srv.Commands()[1].ID+">")
	equal(t, len(s.ada.In(s.ada.DM()).Commands()), len(testCommands)-1)
}

func TestAnEditReplacesTheWholeMessage(t *testing.T) {
	s := newStage(t, sandbox.Options{}, Events{})
	ctx := t.Context()
	ix, in := s.run("/play")
	id := must(s.Reply(ctx, in.Handle, Message{
		Content: "first", Files: picture("one"), Embeds: []Embed{{Title: "Game", Image: "board.png", Footer: "1"}},
		Rows: []Row{
			{Buttons: []Button{{Label: "Go", ID: "go", Style: Success}, {Label: "Open", URL: "https://example.org"}}},
			{Menu: &Menu{ID: "menu", Items: []MenuItem{{Label: "A", Value: "a"}, {Label: "B", Value: "b"}}}},
			{},
		},
	}))
	shown := must(ix.Reply())
	equal(t, []any{shown.ID, shown.Attachments[0].Description, len(shown.Buttons())}, []any{id, "one", 2})
	expect := func(content, alt string) {
		t.Helper()
		now, _ := s.channel.Message(id)
		alts := ""
		for _, a := range now.Attachments {
			alts += a.Description
		}
		equal(t, []any{now.Content, alts, len(now.Embeds), len(now.Components)}, []any{content, alt, 0, 0})
	}

	s.srv.Inject(sandbox.UnknownComponent)
	s.ada.In(s.channel).Select(shown, "B")
	in = receive(t, s.interactions)
	equal(t, []any{in.Kind, in.CustomID, in.Values, in.MessageID}, []any{KindComponent, "menu", []string{"b"}, id})
	check(t, s.Update(ctx, in.Handle, Message{Files: picture("two")}))
	expect("", "two")
	equal(t, must(s.EditReply(ctx, in.Handle, Original, Message{Content: "again", Files: picture("more")})), id)
	expect("again", "more")
	check(t, s.Edit(ctx, s.channel.ID, id, Message{Files: picture("three")}))
	expect("", "three")
	check(t, s.Edit(ctx, s.channel.ID, id, Message{Content: "bare"}))
	expect("bare", "")
}

func TestPrivateRepliesAndFollowUps(t *testing.T) {
	s := newStage(t, sandbox.Options{}, Events{})
	ctx := t.Context()
	ix, in := s.run("/play")
	check(t, s.deferReply(ctx, in.Handle))
	must(s.EditReply(ctx, in.Handle, Original, Message{Rows: []Row{{Buttons: []Button{{Label: "Go", ID: "go"}}}}}))
	s.ada.In(s.channel).Tap(must(ix.Reply()), "Go")

	in = receive(t, s.interactions)
	equal(t, in.MessageEphemeral, true)
	check(t, s.deferUpdate(ctx, in.Handle))
	id := must(s.FollowUp(ctx, in.Handle, Message{Content: "for all"}))
	check(t, s.DeleteReply(ctx, in.Handle, Original))
	seen := s.ada.In(s.channel).Messages()
	equal(t, []any{len(seen), seen[0].ID, seen[0].Ephemeral()}, []any{1, id, false})
}

func TestARefusedAnswerLeavesRoomForAnApology(t *testing.T) {
	s := newStage(t, sandbox.Options{}, Events{})
	ctx, tooLong := t.Context(), Message{Content: strings.Repeat("x", 2001)}
	sorry := Message{Content: "sorry", Rows: []Row{{Buttons: []Button{{Label: "Go", ID: "go"}}}}}
	ix, in := s.run("/play")
	r := s.Respond(in)
	_, err := r.Post(ctx, tooLong)
	equal(t, err != nil && r.Private(ctx, tooLong) != nil, true)
	check(t, r.Private(ctx, sorry))

	ix = s.ada.In(s.channel).Tap(must(ix.Reply()), "Go")
	r = s.Respond(receive(t, s.interactions))
	equal(t, r.Update(ctx, tooLong) != nil, true)
	check(t, r.Private(ctx, sorry))
	equal(t, must(ix.Reply()).Content, "sorry")
}

func TestOnlyListedUsersArePinged(t *testing.T) {
	s := newStage(t, sandbox.Options{}, Events{})
	bob := s.srv.Member("Bob")
	text := "@everyone " + Mention(s.ada.ID) + Mention(bob.ID)
	must(s.Send(t.Context(), s.channel.ID, "", Message{Content: text}))
	must(s.Send(t.Context(), s.channel.ID, "", Message{Content: text, Ping: []string{bob.ID, bob.ID}}))
	equal(t, []int{len(s.ada.Notifications()), len(bob.Notifications())}, []int{0, 1})
}

func TestALostAnswerNeverDoublesAMessage(t *testing.T) {
	s := newStage(t, sandbox.Options{}, Events{})
	ctx, m := t.Context(), Message{Content: "once", Files: picture("board")}

	s.srv.Inject(sandbox.LostReply)
	sent := must(s.Send(ctx, s.channel.ID, "game 1", m))
	equal(t, must(s.Send(ctx, s.channel.ID, "game 1", m)), sent)

	_, in := s.run("/play")
	s.srv.Inject(sandbox.LostReply)
	replied := must(s.Reply(ctx, in.Handle, m))

	s.srv.Inject(sandbox.LostReply)
	_, err := s.FollowUp(ctx, in.Handle, m)
	equal(t, errors.Is(err, ErrTemporary), true)

	s.srv.Inject(sandbox.LostReply)
	equal(t, must(s.StartThread(ctx, s.channel.ID, sent, strings.Repeat("long ", 30))), sent)

	all := s.channel.Messages()
	equal(t, []any{len(all), all[0].ID, all[1].ID, len(s.channel.Threads())}, []any{3, sent, replied, 1})
}

func TestPassingFaultsAreRetried(t *testing.T) {
	s := newStage(t, sandbox.Options{}, Events{})
	faults := []sandbox.Fault{sandbox.ServerError, sandbox.RouteLimit, sandbox.GlobalLimit, sandbox.SharedLimit}
	for _, fault := range faults {
		s.srv.Inject(fault)
		must(s.Send(t.Context(), s.channel.ID, "", Message{Files: picture("board")}))
		equal(t, s.srv.FaultCounts()[fault], 1)
	}
	equal(t, len(s.channel.Messages()), len(faults))
}

func TestRefusalsHaveKinds(t *testing.T) {
	s := newStage(t, sandbox.Options{}, Events{})
	ctx, m := t.Context(), Message{Content: "hello"}
	is := func(err, want error) {
		t.Helper()
		if !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	send := func(channelID string) error {
		_, err := s.Send(ctx, channelID, "", m)
		return err
	}

	_, in := s.run("/play")
	id := must(s.Reply(ctx, in.Handle, m))
	is(s.deferReply(ctx, in.Handle), ErrAcknowledged)
	s.channel.DeleteMessage(id)
	is(s.Edit(ctx, s.channel.ID, id, m), ErrMessageGone)
	is(s.Delete(ctx, s.channel.ID, id), nil)
	s.srv.Inject(sandbox.ExpiredToken)
	_, err := s.FollowUp(ctx, in.Handle, m)
	is(err, ErrExpired)

	thread := s.srv.ChannelByID(must(s.StartThread(ctx, s.channel.ID, must(s.Send(ctx, s.channel.ID, "", m)), "game")))
	is(s.AddToThread(ctx, thread.ID, s.ada.ID), nil)
	id = must(s.Send(ctx, thread.ID, "", m))
	thread.Archive()
	is(s.Edit(ctx, thread.ID, id, m), ErrThreadArchived)
	is(send(thread.ID), nil)
	is(s.Edit(ctx, thread.ID, id, m), nil)
	thread.Lock()
	is(send(thread.ID), ErrThreadLocked)

	is(s.SendDM(ctx, s.ada.ID, "", m), nil)
	s.ada.BlockDMs(true)
	is(s.SendDM(ctx, s.ada.ID, "", m), ErrDMRefused)
	s.channel.SetPermissions(sandbox.PermViewChannel)
	is(send(s.channel.ID), ErrForbidden)
	s.channel.Delete()
	is(send(s.channel.ID), ErrChannelGone)
}

func TestText(t *testing.T) {
	for text, want := range map[string]string{
		"Ada Lovelace Jr.":   "Ada Lovelace Jr.",
		"@everyone":          `\@everyone`,
		"**x** _y_ `z`":      "\\*\\*x\\*\\* \\_y\\_ \\`z\\`",
		"[a](https://b)":     `\[a\](https\:\/\/b)`,
		"<@1>\n# big\\":      `\<\@1\> \# big\\`,
		"12. place":          `12\. place`,
		"\u202eevil\x00 👩‍🚀": "evil 👩‍🚀",
		"שלום":               "\u2068שלום\u2069",
	} {
		equal(t, Escape(text), want)
	}
	equal(t, []string{Plain("abcd", 4), Plain("abcde", 4), Plain("🟢🟢🟢", 4), Plain("a\r\nb", 9)},
		[]string{"abcd", "abc…", "🟢…", "a  b"})
}

func TestPermissions(t *testing.T) {
	equal(t, strings.HasSuffix(InviteLink("7"), "client_id=7&scope=bot+applications.commands&permissions=309237763072"), true)
	equal(t, (Needed &^ (AttachFiles | ViewChannel)).Missing(Needed).Names(), []string{"View Channel", "Attach Files"})
	equal(t, Administrator.Has(Needed|ManageServer), true)
}

func FuzzInteraction(f *testing.F) {
	f.Add(`{"id":"1","token":"t","type":4,"user":{"id":"2"},"data":{"options":[{"name":"n","value":"1e","focused":true}]}}`)
	f.Add(`{"id":"1","token":"t","type":2,"member":{"user":{"id":"2"}},"data":{"options":7,"resolved":null}}`)
	f.Fuzz(func(t *testing.T, raw string) {
		if in, err := decodeInteraction([]byte(raw)); err == nil && (in.User.ID == "" || in.Token == "" || in.Options == nil) {
			t.Errorf("accepted %+v", in)
		}
	})
}
