// Package game joins a scenario, a map, two forces and their special rules into one game.
package game

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/force"
	"loremaster/rules/scenario"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// prefixes start the parameters of the two players.
var prefixes = [2]string{"a.", "b."}

// Tool sets up a whole game.
var Tool = &tool.Tool{
	Name:    "game",
	Title:   "Set up a game",
	Summary: "From nothing to a game in one click: the scenario, the map, both forces and the special rules that apply.",
	Offline: true,
	Verb:    "Roll a game",
	More:    "maps, your own 'Mechs, names",
	Needs:   slices.Concat(force.Needs, scenario.Tool.Needs),
	Reads:   force.Reads,
	Formats: []string{"mul", "mul-1", "mul-2", "csv"},
	Params:  params,
	Run:     run,
}

func params(b *book.Book) []tool.Param {
	var formations, lists, own []tool.Param
	for i, prefix := range prefixes {
		player := "Player " + strconv.Itoa(i+1)
		formations = append(formations, force.FormationParam(b, prefix+"force", player, "Leave it to chance"))
		lists = append(lists, force.OwnParams(prefix, player)...)
		own = slices.Concat(own, force.StepParams(prefix, player, true), []tool.Param{{
			Name: prefix + "support", Label: player + ": also fields", Type: tool.Choice, Many: true, Choices: tool.Choices("vehicle", "infantry", "aerospace"),
			Rare: true, Help: "Other kinds of unit that the player brings. They are not rolled, but some special rules need them.",
		}})
	}
	return slices.Concat(formations, []tool.Param{
		scenario.TypeParam(b, ""),
		force.SizeParam("Smaller side", "The size of the smaller side. The scenario sets the other's from it."),
		{Name: "even", Label: "Same weight and experience", Type: tool.Flag, Default: "yes", Help: "Rolls line, weight class and experience once for both sides, without a formation's modifier to weight class."},
	}, folded(slices.Concat(scenario.MapParams(b), lists, effect.Params(b, "features"), []tool.Param{
		{Name: "attacker", Label: "Attacker", Type: tool.Choice, Choices: []view.Choice{{Value: "1", Label: "Player 1"}, {Value: "2", Label: "Player 2"}},
			Unset: "Roll for it", Help: "The player who attacks, if nobody has bid."},
		{Name: "halve", Label: "Halve a Clan force that faces outsiders", Type: tool.Flag, Help: "Gives a force from outside the Clans the advantage in numbers."},
		force.SkillsParam,
	}, force.StepParams("", "Both sides", true), scenario.TrialParams("1"))), own, []tool.Param{
		scenario.BidsParam, effect.OffParam,
		{Name: "briefing", Label: "Briefings", Type: tool.Flag, Hidden: true, Help: "Shows a page to print for each player."},
		tool.Rolled, tool.Seed,
	})
}

func folded(params []tool.Param) []tool.Param {
	for i := range params {
		params[i].Rare = true
	}
	return params
}

// Game is the game tool's result.
type Game struct {
	Type      string          `json:"type"`
	Terrain   string          `json:"terrain"`
	Mapsheets []string        `json:"mapsheets"`
	Layout    scenario.Layout `json:"layout"`
	Setup     *scenario.Setup `json:"setup"`
	// Sides are the first player's and then the second's.
	Sides []*Side `json:"sides"`
	// Tracker is the link that opens the battle tracker on this game.
	Tracker string `json:"tracker"`

	r        *tool.Run
	kind     scenario.Kind
	field    *scenario.Map
	attacker int
	batchall *scenario.Batchall // nil where bidding is not allowed
	facts    effect.Facts
}

// Side is one player's part in a game.
type Side struct {
	*force.Force
	Player string `json:"player"`
	Role   string `json:"role"`
	Bid    string `json:"bid"`
	Units  int    `json:"units"`
	Tons   int    `json:"tons"`
	// Rules lists the ids of its special rules that can bear on this game.
	Rules []string `json:"rules"`
	// SetAside lists the ids of its rules on weight class that an even game left out.
	SetAside []string `json:"set_aside,omitempty"`

	muster *force.Muster
	prefix string
	brief  brief
}

func run(r *tool.Run) error {
	g := &Game{r: r}
	g.kind = scenario.Choose(r, g.whyNoTrial())
	g.Type = g.kind.Slug()
	g.muster()
	g.assignRoles()
	if g.kind.IsTrial() {
		scenario.Stage(r, g.kind, g.role(0).muster, g.role(1).muster, 1)
	} else {
		g.raise()
	}
	for _, side := range g.Sides {
		side.Units = side.Size()
		side.Tons, _, _ = side.Totals()
		for _, line := range side.muster.SetAside() {
			side.SetAside = append(side.SetAside, line.Rule.OwnID())
		}
	}
	g.field = scenario.ChooseMap(r, g.kind, g.Sides[0].Units+g.Sides[1].Units)
	g.Terrain, g.Mapsheets, g.Layout = g.field.Terrain, g.field.Names(), g.field.Layout
	g.review()
	g.Setup = scenario.SetUp(r, g.kind, g.role(1).Units, g.edgeRight())
	g.Tracker = r.Root() + tool.Address("battle", g.trackerQuery())
	r.Result, r.Asks = g, g.asks
	first, second := g.Sides[0].Force, g.Sides[1].Force
	r.Export("mul", func() string { return force.MUL(first, second) })
	r.Export("mul-1", func() string { return force.MUL(first) })
	r.Export("mul-2", func() string { return force.MUL(second) })
	r.Export("csv", func() string { return force.CSV(first, second) })
	r.Show(g.view)
	return nil
}

// asks keeps out of the form what cannot matter to this game.
func (g *Game) asks(name string) bool {
	switch _, step, _ := strings.Cut(name, "."); {
	case name == "candidates":
		return g.kind.IsTrial()
	case name == "halve":
		return g.Sides[0].muster.Outsider != g.Sides[1].muster.Outsider
	case slices.Contains([]string{"line", "weight", "experience", "nova"}, step):
		return !g.r.Flag("even")
	}
	return true
}

// role returns the attacker for 0 and the defender for 1.
func (g *Game) role(index int) *Side { return g.Sides[(g.attacker+index)%2] }

// whyNoTrial says what the players have asked for that a Trial of Position cannot give.
func (g *Game) whyNoTrial() string {
	r, clans := g.r, []string{}
	for _, prefix := range prefixes {
		lineage := book.Lineage(r.Book, book.Peek[*book.Formation](r.Book, r.Text(prefix+"force")))
		switch {
		case r.Has(prefix+"mechs") || len(r.Given(prefix+"fix.")) > 0:
			return "a Trial chooses its own 'Mechs"
		case lineage != nil:
			clans = append(clans, lineage[len(lineage)-1].ID)
		case r.Has(prefix + "force"):
			return "a Trial is fought within one Clan"
		}
	}
	switch {
	case r.Has(scenario.BidsParam.Name):
		return scenario.NoBidInTrial
	case len(slices.Compact(clans)) > 1:
		return "a Trial is fought within one Clan"
	case r.Text("size") != "star":
		return "a Trial has no room for a " + r.Text("size")
	}
	return ""
}

// muster settles whose the two forces are.
func (g *Game) muster() {
	r := g.r
	for i, prefix := range prefixes {
		other := r.Text(prefixes[1-i] + "force")
		if i == 1 {
			other = g.Sides[0].Force.Force
		}
		side := &Side{Player: "Player " + strconv.Itoa(i+1), Bid: "none", prefix: prefix}
		side.muster = force.Begin(r, prefix, side.Player, func() *book.Formation { return g.draw(prefix, other) })
		if side.Force = side.muster.Force; r.Has(prefix + "name") {
			side.Player = side.Name
		}
		g.Sides = append(g.Sides, side)
	}
}

// draw picks a Clan other than the opponent's, and then one of its Galaxies or
// Clusters. A Trial stays within the opponent's Clan.
func (g *Game) draw(prefix, opponent string) *book.Formation {
	b, theirs := g.r.Book, ""
	if lineage := book.Lineage(b, book.Peek[*book.Formation](b, opponent)); lineage != nil {
		if theirs = lineage[len(lineage)-1].ID; g.kind.IsTrial() {
			return lineage[len(lineage)-1]
		}
	}
	clan := force.DrawClan(g.r, prefix+"clan", theirs)
	var under []*book.Formation
	for _, galaxy := range book.Subordinates(b, clan.ID) {
		under = append(under, galaxy)
		for _, unit := range book.Subordinates(b, galaxy.ID) {
			if unit.Level == "Cluster" {
				under = append(under, unit)
			}
		}
	}
	if len(under) == 0 || g.kind.IsTrial() {
		return clan
	}
	slices.SortFunc(under, func(x, y *book.Formation) int { return strings.Compare(x.ID, y.ID) })
	return under[g.r.Stream(prefix+"formation").Below(len(under))]
}

// assignRoles lets the lowest bid attack, or else the player named, or else the winner of a roll-off.
func (g *Game) assignRoles() {
	r, players := g.r, [2]string{g.Sides[0].Player, g.Sides[1].Player}
	bidding, clans := r.Has(scenario.BidsParam.Name), !g.Sides[0].muster.Outsider && !g.Sides[1].muster.Outsider
	if bidding && !clans {
		tool.Stop(tool.Forbid("bidding", "only two Clan forces bid"))
	} else if bidding || clans && !g.kind.IsTrial() {
		ratio, _ := g.kind.Ratio()
		g.batchall = scenario.Hold(r, g.kind, ratio*force.UnitsIn(r, r.Text("size")), players)
	}
	switch {
	case g.batchall != nil && g.batchall.Attacker > 0:
		g.attacker = g.batchall.Attacker - 1
		g.role(0).Bid = g.batchall.Bid
	case r.Has("attacker"):
		g.attacker = r.Int("attacker") - 1
	default:
		g.attacker = scenario.RollOff(r, "role", "ruling-roll-offs", players, "the choice of role")
	}
	if g.batchall != nil && g.batchall.Over {
		g.batchall.Attacker = g.attacker + 1
	}
	g.role(0).Role, g.role(1).Role = scenario.Roles[0], scenario.Roles[1]
	g.facts = effect.Facts{"role": g.Sides[0].Role, "scenario": g.kind.ID, effect.Off: r.Text(effect.Off), "features": r.Text("features")}
	g.learn("force", func(s *Side) string { return s.Force.Force })
	g.learn("bid", func(s *Side) string { return s.Bid })
	first := effect.New(r.Book, maps.Clone(g.facts))
	g.Sides[0].muster.Side, g.Sides[1].muster.Side = first, first.Enemy()
}

func (g *Game) bonus() int {
	if g.batchall == nil {
		return 0
	}
	return g.batchall.Bonus
}

// learn adds each side's copy of a fact.
func (g *Game) learn(key string, value func(*Side) string) {
	g.facts[key], g.facts[effect.EnemyKey(key)] = value(g.Sides[0]), value(g.Sides[1])
}
