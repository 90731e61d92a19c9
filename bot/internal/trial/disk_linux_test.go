package trial

import (
	"bytes"
	"os"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/starhop-bot/starhop/bot/internal/sandbox"
	"github.com/starhop-bot/starhop/storage"
)

// limitFiles has the bot's writes past a size fail, as on a full disk.
func (s *site) limitFiles(size uint64) {
	s.must(unix.Prlimit(s.bot.Pid(), unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil))
}

func (s *site) image() []byte {
	image, err := os.ReadFile(s.database())
	s.must(err)
	return image
}

func TestAFullDiskIsExplainedAndPlayGoesOnWithRoom(t *testing.T) {
	t.Parallel()
	s := newSite(t, sandbox.Options{})
	channel := s.discord.Channel("general")
	ada, bob := s.discord.Member("Ada").In(channel), s.discord.Member("Bob").In(channel)
	s.run()
	s.reply(bob.Tap(s.reply(ada.Type("/challenge opponent:@Bob")), "Accept"))
	s.settle()

	s.limitFiles(0)
	before := s.image()
	for _, command := range []string{"/move N1 M5", "/play"} {
		if m := s.reply(ada.Type(command), "disk", "full", "not saved"); !m.Ephemeral() {
			t.Errorf("everyone sees %q", m.Text())
		}
	}
	s.bot.Await("the disk is full, so nothing was saved")
	s.reply(ada.Type("/game list"), "Bob")
	s.reply(ada.Type("/board"), "0 moves")
	if !bytes.Equal(s.image(), before) {
		t.Error("the database has changed")
	}

	s.limitFiles(unix.RLIM_INFINITY)
	s.reply(ada.Type("/move N1 M5"), "N1-M5")
	s.bot.Await("the disk has room again")
	s.settle()
	if boards := channel.Messages(); len(boards) != 1 {
		t.Errorf("the channel has %d messages", len(boards))
	}
	s.stop()
	s.must(storage.Verify(s.database()))
}
