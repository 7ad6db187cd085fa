package crusade

import (
	"cmp"
	"fmt"

	"loremaster/rules/eventlog"
	"loremaster/rules/tool"
)

var rosterParam = tool.Param{
	Name: "roster", Label: "Roster file", Type: tool.File, Hidden: true, Transient: true,
	Help: "The text of a player's exported roster, to read into the campaign.",
}

// How the campaign master can have a file read, whatever its log says.
const (
	asReplacement = "replacement"
	asNewPlayer   = "new-player"
)

// rosterRead is a roster's summary, with the trail of its log.
type rosterRead struct {
	Replaces    string // the player's name until now, or "" for a new one
	Overruled   bool   // the file does not continue the one that it replaces
	Seed        string
	First, Last string
	KeptMarks   int // the length of the player's last trail that still holds
	NewMarks    string
	Summary     rosterSummary
}

var readRoster = campaignAction{
	Name: "read", Code: 'F',
	Fields: []tool.Param{{Name: "as", Label: "Read as", Type: tool.Choice, Choices: tool.Choices(asReplacement, asNewPlayer)}},
	Decide: decideRead,
	Apply:  applyRead,
}

func decideRead(c *Campaign, in eventlog.Input) ([]any, error) {
	file, err := c.openRoster(in.Run.Text(rosterParam.Name))
	if err != nil {
		return nil, tool.Invalid(rosterParam.Name, "%s", err)
	}
	event := rosterRead{
		Seed:     file.trail.seed,
		First:    file.trail.first,
		Last:     file.trail.last,
		NewMarks: file.trail.marks,
		Summary:  file.roster.summarise(),
	}
	owner, kin := c.owner(file)
	if owner == nil || in.Text("as") == asNewPlayer {
		tool.Insist(len(c.Players) < MaxListed, "", "a campaign has at most %d players", MaxListed)
		tool.Insist(c.player(event.Summary.Name) == nil, "",
			"the campaign already has a player called %s: one of the two must take another name", event.Summary.Name)
		return eventlog.Values(event), nil
	}
	if kin != newer && in.Text("as") != asReplacement {
		return nil, tool.Forbid("", "%s. It is used only if you have it read as a replacement", file.objection(owner, kin))
	}
	event.Replaces = owner.Name
	event.Overruled = kin != newer
	event.KeptMarks = markWidth * owner.trail.shared(file.trail)
	event.NewMarks = file.trail.marks[event.KeptMarks:]
	return eventlog.Values(event), nil
}

// objection says why a file does not simply take the place of its owner's last.
func (f *rosterFile) objection(owner *Player, kin kinship) string {
	shared := owner.trail.shared(f.trail)
	switch {
	case kin == older:
		return "this file is older than the one read for " + owner.Name
	case shared <= f.mustered && !same(owner.Force, f.roster.Title):
		return fmt.Sprintf("%s already plays %s, and this file is of %s", owner.Name, owner.Force, f.roster.Title)
	case shared == 0:
		return "this file does not continue the one read for " + owner.Name
	}
	return fmt.Sprintf("this file and the one read for %s part ways after entry %d: each has changes that the other lacks",
		owner.Name, shared)
}

func applyRead(c *Campaign, e eventlog.Event) {
	event := eventlog.Read[rosterRead](e)
	var player *Player
	var news string
	if event.Replaces == "" {
		player = c.admit(e)
		news = "joins"
	} else {
		player = c.playerOf(e, event.Replaces)
		news = event.news(player)
	}
	if event.Replaces != "" && event.Replaces != event.Summary.Name {
		c.History.Add("", "%s is now called %s", event.Replaces, event.Summary.Name)
	}
	kept := player.trail.marks[:e.Within(event.KeptMarks, 0, len(player.trail.marks))]
	player.trail = trail{seed: event.Seed, first: event.First, last: event.Last, marks: kept + event.NewMarks}
	if !player.assigned {
		player.Team = cmp.Or(event.Summary.Team, player.Team)
	}
	c.record(player, event.Summary, news)
}

const broughtUpToDate = "is brought up to date"

// news says what reading a file does to a player who is in the campaign.
func (event rosterRead) news(player *Player) string {
	switch {
	case event.Overruled:
		return "goes on from another file"
	case event.Last == player.trail.last:
		return "is already up to date"
	}
	return broughtUpToDate
}

// readUntraced replays the event of save format 1, which is a summary alone.
var readUntraced = campaignAction{
	Code: 'R',
	Apply: func(c *Campaign, e eventlog.Event) {
		summary := eventlog.Read[rosterSummary](e)
		player := c.player(summary.Name)
		news := broughtUpToDate
		if player == nil {
			player = c.admit(e)
			news = "joins"
		}
		player.Team = cmp.Or(player.Team, summary.Team)
		player.trail = trail{}
		c.record(player, summary, news)
	},
}

func (c *Campaign) admit(e eventlog.Event) *Player {
	e.Expect(len(c.Players) < MaxListed, "the campaign is full")
	player := &Player{}
	c.Players = append(c.Players, player)
	return player
}

// record takes all of a summary but its team, on which the campaign master has the last word.
func (c *Campaign) record(player *Player, summary rosterSummary, news string) {
	player.Name = summary.Name
	player.Force = summary.Force
	player.Round = summary.Round
	player.Record = summary.Record
	player.CrusadePoints = summary.CrusadePoints
	player.uses = summary.Uses
	c.History.Add("", "%s %s with %s, as of round %d", player.Name, news, player.Force, player.Round)
}
