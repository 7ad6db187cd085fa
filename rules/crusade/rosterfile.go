package crusade

import (
	"cmp"
	"slices"

	"loremaster/rules/eventlog"
	"loremaster/rules/tool"
)

// use is a relic, an Epic Hero or a planet that a roster has, or had in one battle.
type use struct {
	Kind  string
	Round int
	Name  string
}

// The kinds of use, as a log spells them.
const (
	relicHeld    = "h"
	relicFielded = "r"
	heroInBattle = "e" // Warzone or Story
	heroSkirmish = "s"
	planetHeld   = "p"
)

// rosterSummary is what a campaign records of a roster.
type rosterSummary struct {
	Name, Force, Team string
	Round             int
	Record            Record
	CrusadePoints     int
	Uses              []use
}

// playerName is what a campaign calls the roster's player.
func (o *Roster) playerName() string { return cmp.Or(o.Player, o.Title) }

func (o *Roster) summarise() rosterSummary {
	return rosterSummary{
		Name:          o.playerName(),
		Force:         o.Title,
		Team:          o.Team,
		Round:         o.Round,
		Record:        o.Record,
		CrusadePoints: o.crusadePoints(),
		Uses:          o.uses(),
	}
}

func (o *Roster) uses() (all []use) {
	add := func(kind string, round int, names ...string) {
		for _, name := range names {
			all = append(all, use{Kind: kind, Round: round, Name: name})
		}
	}
	add(planetHeld, o.Round, o.Planets...)
	for _, relic := range o.Relics {
		add(relicHeld, o.Round, relic.Name)
	}
	for _, battle := range o.Battles {
		add(relicFielded, battle.Round, battle.Relics...)
		if battle.Kind == skirmish {
			add(heroSkirmish, battle.Round, battle.Heroes...)
		} else {
			add(heroInBattle, battle.Round, battle.Heroes...)
		}
	}
	return all
}

// standsAs reports whether the roster is now just as the campaign recorded a player's.
func (o *Roster) standsAs(player *Player) bool {
	return o.Round == player.Round &&
		o.Record == player.Record &&
		o.playerName() == player.Name &&
		o.Title == player.Force &&
		o.crusadePoints() == player.CrusadePoints &&
		slices.Equal(o.uses(), player.uses)
}

// rosterFile is a player's exported roster, replayed.
type rosterFile struct {
	roster *Roster
	hashes []uint32
	trail  trail
	// mustered counts the entries before its first battle, which a friend's copy of the list would share.
	mustered int
	// continues holds the players with no trail whose recorded standing the roster passed through.
	continues map[*Player]bool
}

// openRoster replays a roster's save file, whole or not at all.
func (c *Campaign) openRoster(text string) (*rosterFile, error) {
	save, err := tool.ReadSave(text, RosterTool.Name)
	if err != nil {
		return nil, err
	}
	args, _ := tool.ParseQuery(save.State) // the file is within the same limit
	state := map[string]string{}
	for _, arg := range args {
		state[arg.Name] = arg.Value
	}
	file := &rosterFile{continues: map[*Player]bool{}}
	untraced := filter(c.Players, func(player *Player) bool { return player.trail.entries() == 0 })
	watch := func(o *Roster, e eventlog.Event) {
		if o.recorded == 0 {
			file.mustered = e.Entry
		}
		for _, player := range untraced {
			file.continues[player] = file.continues[player] || o.standsAs(player)
		}
	}
	roster, events, err := watchedRosterLog(watch).Replay(state[eventlog.Log], newRoster)
	if err != nil {
		return nil, err
	}
	if len(events) == 0 {
		return nil, tool.Forbid("", "the roster in this file is not started")
	}
	file.roster = roster
	file.hashes = hashLog(events)
	file.trail = trailOf(state[tool.Seed.Name], file.hashes)
	return file, nil
}

// watchedRosterLog is rosterLog with a function that is called after each event.
func watchedRosterLog(watch func(*Roster, eventlog.Event)) eventlog.Tracker[Roster] {
	watched := slices.Clone(rosterLog)
	for i, action := range rosterLog {
		watched[i].Apply = func(o *Roster, e eventlog.Event) {
			action.Apply(o, e)
			watch(o, e)
		}
	}
	return watched
}

// kinship is how a file stands to the one last read for a player. The closer, the greater.
type kinship int

const (
	unrelated kinship = iota
	forked            // each has entries that the other lacks
	older
	newer // or the very same
)

func (f *rosterFile) kinshipWith(player *Player) kinship {
	if player.trail.entries() == 0 {
		return f.kinshipWithUntraced(player)
	}
	shared := player.trail.shared(f.trail)
	switch {
	case !player.trail.sameRoster(f.trail):
		return unrelated
	case player.trail.leadsTo(f.hashes):
		return newer
	case shared == f.trail.entries() && shared < player.trail.entries():
		return older
	case same(player.Name, f.roster.playerName()):
		return forked
	case shared > f.mustered:
		// Two players may start from one list, but they do not fight the same battles.
		return forked
	}
	return unrelated
}

// kinshipWithUntraced judges by the standing that was recorded, for want of a trail.
func (f *rosterFile) kinshipWithUntraced(player *Player) kinship {
	noFurther := f.roster.Round <= player.Round && f.roster.Record.battles() <= player.Record.battles()
	switch {
	case f.continues[player]:
		return newer
	case !same(player.Name, f.roster.playerName()):
		return unrelated
	case same(player.Force, f.roster.Title) && noFurther:
		return older
	}
	return forked
}

// owner returns the player whose roster a file is and how it stands to theirs, or nil for a new player.
// A player with the file's name comes first, since the campaign cannot hold two.
func (c *Campaign) owner(file *rosterFile) (*Player, kinship) {
	if namesake := c.player(file.roster.playerName()); namesake != nil {
		return namesake, file.kinshipWith(namesake)
	}
	var closest *Player
	best := unrelated
	for _, player := range c.Players {
		kin := file.kinshipWith(player)
		if kin > best || (kin == newer && player.trail.entries() > closest.trail.entries()) {
			closest = player
			best = kin
		}
	}
	return closest, best
}
