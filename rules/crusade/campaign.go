package crusade

import (
	"cmp"
	"fmt"
	"strconv"

	"loremaster/rules/book"
	"loremaster/rules/eventlog"
	"loremaster/rules/tool"
)

// Campaign is what the campaign master has recorded, and the campaign tool's result.
type Campaign struct {
	Title   string    `json:"title"`
	Round   int       `json:"round"`
	Teams   []*Team   `json:"teams"`
	Players []*Player `json:"players"`
	Planets []*Planet `json:"planets"`
	Flags   []Flag    `json:"flags"`

	eventlog.History `json:"-"`
}

// Player is a roster as the campaign master last read it.
type Player struct {
	Name          string `json:"name"`
	Force         string `json:"force"`
	Team          string `json:"team"`
	Round         int    `json:"round"`
	Record        Record `json:"record"`
	CrusadePoints int    `json:"crusade_points"`

	uses     []use
	trail    trail // of the file last read; empty if that was in save format 1
	assigned bool  // the campaign master has chosen the team
}

// Planet is a planet and the team that holds it, if one does.
type Planet struct {
	Name string `json:"name"`
	Team string `json:"team"`
}

// MaxListed is the most players, and the most planets, in a campaign.
const MaxListed = 100

type campaignAction = eventlog.Action[Campaign]

var campaignLog = eventlog.Tracker[Campaign]{
	startCampaign, nextCampaignRound, readRoster, readUntraced, assignTeam, removePlayer, holdPlanet,
}.Opening("start the campaign first")

func newCampaign() *Campaign { return &Campaign{Players: []*Player{}, Planets: []*Planet{}} }

type campaignStarted struct{ Title string }

var startCampaign = campaignAction{
	Name: "start", Label: "Start the campaign", Code: 'A',
	Fields: []tool.Param{{Name: "name", Label: "Name of the campaign", Required: true}},
	Decide: func(_ *Campaign, in eventlog.Input) ([]any, error) {
		return eventlog.Values(campaignStarted{Title: in.Text("name")}), nil
	},
	Apply: func(c *Campaign, e eventlog.Event) {
		c.Title = eventlog.Read[campaignStarted](e).Title
		c.nextRound()
	},
}

var nextCampaignRound = campaignAction{
	Name: "round", Code: 'N',
	Apply: func(c *Campaign, _ eventlog.Event) { c.nextRound() },
}

func (c *Campaign) nextRound() {
	c.Round++
	c.History.Group = "Round " + strconv.Itoa(c.Round)
	c.History.Add("", "Round %d begins", c.Round)
}

var playerField = tool.Param{Name: "player", Label: "Player", Required: true}

// player returns the player with this name, or nil.
func (c *Campaign) player(name string) *Player {
	return find(c.Players, func(player *Player) bool { return same(player.Name, name) })
}

// chosenPlayer returns the name of the player that an action is about.
func (c *Campaign) chosenPlayer(in eventlog.Input) string {
	name := in.Text(playerField.Name)
	tool.Insist(c.player(name) != nil, "", "no player is called %s", tool.Quote(name))
	return name
}

// playerOf returns the player that an event names.
func (c *Campaign) playerOf(e eventlog.Event, name string) *Player {
	player := c.player(name)
	e.Expect(player != nil, "it names a player who is not in the campaign")
	return player
}

type teamAssigned struct{ Player, Team string }

var assignTeam = campaignAction{
	Name: "team", Label: "Move", Code: 'T',
	Fields: []tool.Param{playerField, {Name: "team", Label: "Team"}},
	Decide: func(c *Campaign, in eventlog.Input) ([]any, error) {
		return eventlog.Values(teamAssigned{Player: c.chosenPlayer(in), Team: in.Text("team")}), nil
	},
	Apply: func(c *Campaign, e eventlog.Event) {
		event := eventlog.Read[teamAssigned](e)
		player := c.playerOf(e, event.Player)
		player.Team = event.Team
		player.assigned = true
		c.History.Add(teamChart, "%s plays for %s", player.Name, cmp.Or(player.Team, "no team"))
	},
}

type playerRemoved struct{ Player string }

var removePlayer = campaignAction{
	Name: "remove", Label: "Remove", Code: 'D',
	Fields: []tool.Param{playerField},
	Decide: func(c *Campaign, in eventlog.Input) ([]any, error) {
		return eventlog.Values(playerRemoved{Player: c.chosenPlayer(in)}), nil
	},
	Apply: func(c *Campaign, e eventlog.Event) {
		player := c.playerOf(e, eventlog.Read[playerRemoved](e).Player)
		c.Players = without(c.Players, player)
		c.History.Add("", "%s leaves the campaign", player.Name)
	},
}

// planet returns the planet with this name, or nil.
func (c *Campaign) planet(name string) *Planet {
	return find(c.Planets, func(planet *Planet) bool { return same(planet.Name, name) })
}

type planetTaken struct{ Planet, Team string }

// newPlanetField is set by the form that adds a planet, which must not change the holder of a listed one.
var newPlanetField = tool.Param{Name: "new", Type: tool.Flag, Hidden: true}

var holdPlanet = campaignAction{
	Name: "planet", Label: "Add the planet", Code: 'P',
	Fields: []tool.Param{
		{Name: "planet", Label: "Another planet", Required: true},
		{Name: "team", Label: "Held by"},
		newPlanetField,
	},
	Decide: func(c *Campaign, in eventlog.Input) ([]any, error) {
		if listed := c.planet(in.Text("planet")); listed != nil && in.Flag(newPlanetField.Name) {
			refuseField("planet", "%s is listed already; tap a team beside its name to say who holds it", listed.Name)
		}
		return eventlog.Values(planetTaken{Planet: in.Text("planet"), Team: in.Text("team")}), nil
	},
	Apply: func(c *Campaign, e eventlog.Event) {
		event := eventlog.Read[planetTaken](e)
		planet := c.planet(event.Planet)
		if planet == nil {
			e.Expect(len(c.Planets) < MaxListed, fmt.Sprintf("a campaign has at most %d planets", MaxListed))
			planet = &Planet{Name: event.Planet}
			c.Planets = append(c.Planets, planet)
		}
		planet.Team = event.Team
		c.History.Add(planetChart, "%s is held by %s", planet.Name, cmp.Or(planet.Team, "nobody"))
	},
}

// CampaignTool is the campaign master's page.
var CampaignTool = &tool.Tool{
	Name:  "campaign",
	Title: "Crusade campaign master",
	Summary: "Reads the players' roster files, keeps teams, rounds and planets, " +
		"and flags relics and Epic Heroes used against the rules.",
	Needs: []string{orderRule, heroRule},
	Reads: []book.Kind{"rule", "table"},
	Saved: true,
	Params: func(*book.Book) []tool.Param {
		return append([]tool.Param{rosterParam, eventlog.Shown}, campaignLog.Params()...)
	},
	Run: runCampaign,
}

func runCampaign(r *tool.Run) error {
	if r.Has(rosterParam.Name) {
		eventlog.Take(r, readRoster.Name)
	}
	c, events, err := campaignLog.Play(r, newCampaign)
	if err != nil {
		return err
	}
	c.rank()
	c.audit(r.Whole(heroRule, "battles"))
	r.Result = c
	c.History.AddSteps(r)
	page := campaignPage{Campaign: c, r: r, events: events}
	r.Show(page.screen)
	eventlog.ExportReport(r, page.standings)
	return nil
}
