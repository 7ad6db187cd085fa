package crusade

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Team is one side's standing.
type Team struct {
	Name    string `json:"name"`
	Planets int    `json:"planets"`
	Record  Record `json:"record"`
}

// Flag is something in a roster, or across several, that a rule has a word about.
type Flag struct {
	Text string `json:"text"`
	Rule string `json:"rule"`
}

// compareRecords puts first the most wins, then the most draws, then the fewest losses.
func compareRecords(a, b Record) int { return cmp.Or(b.Won-a.Won, b.Drawn-a.Drawn, a.Lost-b.Lost) }

// team returns a team's standing, which it adds if there is none.
func (c *Campaign) team(name string) *Team {
	team := find(c.Teams, func(team *Team) bool { return same(team.Name, name) })
	if team == nil {
		team = &Team{Name: name}
		c.Teams = append(c.Teams, team)
	}
	return team
}

// rank totals the teams, and sorts them and the players. The source has no
// scoring, so the order is only a way to read the table.
func (c *Campaign) rank() {
	c.Teams = []*Team{}
	for _, player := range c.Players {
		if player.Team != "" {
			total := &c.team(player.Team).Record
			total.Won += player.Record.Won
			total.Drawn += player.Record.Drawn
			total.Lost += player.Record.Lost
		}
	}
	for _, planet := range c.Planets {
		if planet.Team != "" {
			c.team(planet.Team).Planets++
		}
	}
	slices.SortStableFunc(c.Teams, func(a, b *Team) int { return cmp.Or(b.Planets-a.Planets, compareRecords(a.Record, b.Record)) })
	slices.SortStableFunc(c.Players, func(a, b *Player) int { return compareRecords(a.Record, b.Record) })
}

// tally gathers the uses that must not clash: who made them, and how many there were.
type tally struct {
	use
	count          int
	players, teams []string
}

// withName adds a name to a list, unless it is blank or already there.
func withName(list []string, name string) []string {
	if name == "" || slices.ContainsFunc(list, func(other string) bool { return same(other, name) }) {
		return list
	}
	return append(list, name)
}

// period is the time within which uses are gathered.
type period int

const (
	wholeCampaign period = iota
	eachRound
)

// tallies groups the uses of these kinds by name.
func (c *Campaign) tallies(within period, kinds ...string) (all []*tally) {
	found := map[use]*tally{}
	for _, player := range c.Players {
		for _, each := range player.uses {
			if !slices.Contains(kinds, each.Kind) {
				continue
			}
			group := use{Name: nameKey(each.Name)}
			if within == eachRound {
				group.Round = each.Round
			}
			if found[group] == nil {
				found[group] = &tally{use: each}
				all = append(all, found[group])
			}
			t := found[group]
			t.count++
			t.players = withName(t.players, player.Name)
			t.teams = withName(t.teams, player.Team)
		}
	}
	return all
}

func (c *Campaign) flag(rule string, players []string, format string, args ...any) {
	c.Flags = append(c.Flags, Flag{Text: fmt.Sprintf(format, args...) + ": " + strings.Join(players, ", "), Rule: rule})
}

// audit flags what no single roster can see.
func (c *Campaign) audit(heroLimit int) {
	c.Flags = []Flag{}
	for _, t := range c.tallies(eachRound, relicFielded) {
		if len(t.players) > 1 {
			c.flag(tradeRule, t.players, "The relic %s was used by more than one player in round %d", t.Name, t.Round)
		}
	}
	for _, t := range c.tallies(wholeCampaign, relicHeld) {
		if len(t.players) > 1 {
			c.flag(relicRule, t.players, "The relic %s is in more than one roster", t.Name)
		}
	}
	for _, t := range c.tallies(wholeCampaign, heroInBattle, heroSkirmish) {
		if len(t.teams) > 1 {
			c.flag(heroRule, t.players, "The Epic Hero %s has fought for %s", t.Name, strings.Join(t.teams, " and "))
		}
	}
	for _, t := range c.tallies(eachRound, heroInBattle) {
		if t.count > heroLimit {
			c.flag(heroRule, t.players, "The Epic Hero %s fought %d Warzone or Story battles in round %d", t.Name, t.count, t.Round)
		}
	}
	for _, player := range c.Players {
		c.auditPlanets(player)
	}
}

// auditPlanets flags each planet that a player counts on and their team does not hold.
// A file from an earlier round is passed over, since planets change hands.
func (c *Campaign) auditPlanets(player *Player) {
	for _, claim := range player.uses {
		if claim.Kind != planetHeld || claim.Round < c.Round {
			continue
		}
		planet := c.planet(claim.Name)
		if planet == nil || planet.Team == "" || !same(planet.Team, player.Team) {
			c.flag(planetChart, []string{player.Name}, "A roster counts on %s, which its team does not hold", claim.Name)
		}
	}
}
