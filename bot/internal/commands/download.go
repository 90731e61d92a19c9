package commands

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"slices"

	"github.com/starhop-bot/starhop/bot/internal/discord"
	"github.com/starhop-bot/starhop/engine/stats"
	"github.com/starhop-bot/starhop/storage"
)

// dossier is all that is stored on one member, as they can download it.
type dossier struct {
	Member   string
	Settings storage.Member
	Places   map[string]dossierPlace // by server id, or "dm:" and the member's
}

type dossierPlace struct {
	Name     string
	Unranked bool
	Figures  []dossierLine
	Ratings  map[string]stats.Skill
	Trends   map[string][]stats.RatingPoint
	Rivals   []stats.Rivalry
	Games    []dossierGame
}

type dossierLine struct {
	stats.Category
	stats.Line
}

type dossierGame struct {
	Channel string
	Pace    string
	// Seconds holds the time that each move took.
	Seconds []float64
	Record  string
}

// plainLimit is the size above which a download is compressed.
const plainLimit = 4 << 20

func (r *request) download() error {
	if err := r.Think(r.ctx); err != nil {
		return err
	}
	d, err := storage.Read(r.Store, func(tx *storage.Tx) (dossier, error) { return readDossier(tx, r.User.ID) })
	if err != nil {
		return err
	}
	file := discord.File{Name: "starhop-data.json"}
	if file.Data, err = json.MarshalIndent(d, "", "  "); err != nil {
		return err
	}
	if len(file.Data) > plainLimit {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, err = w.Write(file.Data)
		err = errors.Join(err, w.Close())
		file = discord.File{Name: file.Name + ".gz", Data: packed.Bytes()}
	}
	return r.private(discord.Message{Content: "Here is all that Starhop stores on you, in every server.", Files: []discord.File{file}}, err)
}

func readDossier(tx *storage.Tx, member string) (dossier, error) {
	settings, errMember := tx.Member(member)
	scopes, errScopes := tx.ScopesOf(member)
	d, err := dossier{member, settings, map[string]dossierPlace{}}, cmp.Or(errMember, errScopes)
	for i := 0; i < len(scopes) && err == nil; i++ {
		d.Places[scopes[i]], err = readPlace(tx, scopes[i], member)
	}
	return d, err
}

func readPlace(tx *storage.Tx, scope, member string) (dossierPlace, error) {
	const all = 1 << 30
	player, errPlayer := tx.Player(scope, member)
	unranked, errUnranked := tx.Unranked(scope)
	rivals, errRivals := tx.Rivals(scope, member, all)
	refs, errRefs := tx.TablesOf(scope, member)
	place := dossierPlace{
		Name: player.Name, Unranked: slices.Contains(unranked, member), Ratings: player.Skills, Rivals: rivals,
		Trends: map[string][]stats.RatingPoint{},
	}
	err := cmp.Or(errPlayer, errUnranked, errRivals, errRefs)
	if err != nil {
		return place, err
	}
	for category, line := range player.Lines {
		place.Figures = append(place.Figures, dossierLine{category, line})
	}
	for family := range player.Skills {
		if place.Trends[family], err = tx.RatingHistory(scope, member, family); err != nil {
			return place, err
		}
	}
	for _, ref := range refs {
		t, errTable := tx.Table(ref)
		posting, errPosting := tx.Posting(ref)
		if err := cmp.Or(errTable, errPosting); err != nil {
			return place, err
		}
		game := dossierGame{Channel: posting.Channel, Pace: t.Pace.String(), Record: t.Record().String()}
		for _, ply := range t.Plies {
			game.Seconds = append(game.Seconds, ply.Spent.Seconds())
		}
		place.Games = append(place.Games, game)
	}
	return place, nil
}
