// Package game is one whole game: its set-up, which the link's parameters and seed give, and then
// one log of what happens to its named units. Every screen and the score are worked out from those two.
package game

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/eventlog"
	"loremaster/rules/force"
	"loremaster/rules/scenario"
	"loremaster/rules/tool"
)

// prefixes start the parameters of the two players.
var prefixes = [2]string{"a.", "b."}

func playerLabel(index int) string { return "Player " + strconv.Itoa(index+1) }

// Tool leads through a whole game.
var Tool = &tool.Tool{
	Name:    "game",
	Title:   "Play a game",
	Summary: "A whole game in one link: roll the scenario, the map and both forces, then bid, fight the battle and score it.",
	Saved:   true,
	Verb:    "Roll a game",
	More:    "maps, your own 'Mechs, names",
	Needs:   slices.Concat(force.Needs, scenario.Tool.Needs),
	Reads:   force.Reads,
	Formats: []string{"mul", "mul-1", "mul-2", "csv"},
	Params:  params,
	Run:     run,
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
	// Tracker opens the separate battle tracker, which only counts units, on this game's set-up.
	Tracker string `json:"tracker"`
	Title   string `json:"title"`
	// Stage is set-up, bidding, battle or result.
	Stage string `json:"stage"`
	// Bidding is nil until somebody bids or passes, and Battle until the battle starts.
	Bidding *scenario.Batchall `json:"bidding"`
	Battle  *Battle            `json:"battle"`

	r             *tool.Run
	kind          scenario.Kind
	field         *scenario.Map
	attackerIndex int // in Sides
	kept          kept
	diverged      bool // something that was kept differs from what the two formations would now share
	whole         bool // the attacker is raised whole before it gives any unit up
	facts         effect.Facts
	sizeAsked     bool // the size is the players' own choice
}

// Side is one player's part in a game.
type Side struct {
	*force.Force
	Player string `json:"player"`
	Role   string `json:"role"`
	Bid    string `json:"bid"`
	Units  int    `json:"units"`
	Tons   int    `json:"tons"`
	// BV is the Battle Value of the units fielded, or nil if that of any is unknown.
	BV *int `json:"bv"`
	// Rules lists the ids of its special rules that can bear on this game.
	Rules []string `json:"rules"`
	// SetAside lists the ids of its rules on weight class that an even game left out.
	SetAside []string `json:"set_aside,omitempty"`

	muster *force.Muster
	prefix string
	brief  brief
	// offered lists its units before any was given up, and givenUp the keys of those that were.
	offered []force.Member
	givenUp []string
	spared  []string // every key, in the order that units stay behind unless the player chooses
}

func run(r *tool.Run) error {
	if err := eventlog.RefuseLonePart(r); err != nil {
		return err
	}
	// Once the battle has begun, the players' own dice are for one action, and those of the set-up are kept apart.
	actionDice := ""
	if r.Has(eventlog.Log) {
		actionDice = r.Text(tool.Rolled.Name)
		r.Set(tool.Rolled.Name, r.Text(setUpDiceParam.Name))
	}
	g := &Game{r: r, sizeAsked: r.Has("size"), kept: readKept(r)}
	g.setUp()
	r.Result = g
	first, second := g.Sides[0].Force, g.Sides[1].Force
	r.Export("mul", func() string { return force.MUL(first, second) })
	r.Export("mul-1", func() string { return force.MUL(first) })
	r.Export("mul-2", func() string { return force.MUL(second) })
	r.Export("csv", func() string { return force.CSV(first, second) })
	var err error
	var f *fight
	// The log holds the battle's outcomes, so a link's rev rests on the set-up alone, whatever was done last or is on show.
	setUpReader := r.Book
	r.Book = r.Book.Reader()
	defer func() { r.Book = setUpReader }()
	r.WithDice(actionDice, func() { f, err = g.play() })
	switch {
	case err != nil:
		return err
	case f == nil:
		r.Book = setUpReader
		r.Set(setUpDiceParam.Name, "")
		g.presentSetUp()
	default:
		r.Set(setUpDiceParam.Name, r.Text(tool.Rolled.Name))
		r.Set(tool.Rolled.Name, "")
		f.present()
	}
	return nil
}

// setUp rolls all that comes before the first turn.
func (g *Game) setUp() {
	r := g.r
	g.begin()
	g.takeBids()
	g.assignRoles(g.chooseAttacker())
	if g.kind.IsTrial() {
		scenario.Stage(r, g.kind, g.attacker().muster, g.defender().muster, 1)
	} else {
		g.balance()
		g.raise()
	}
	for _, side := range g.Sides {
		side.sumUp()
	}
	g.layMap()
	g.review()
	g.Setup = scenario.SetUp(r, g.kind, g.defender().Units, g.edgeRight())
	g.Tracker = r.Root() + tool.Address("battle", g.trackerQuery())
	g.Title = g.kind.Name + ": " + g.Sides[0].Name + " against " + g.Sides[1].Name
	r.Set(keptParam.Name, g.kept.valueFor(r))
}

// begin settles the scenario, and whose the two forces are.
func (g *Game) begin() {
	for _, prefix := range prefixes {
		force.DefaultSize(g.r, g.r.Text(prefix+"force"))
	}
	if counted := g.r.Has(attackersParam.Name) || g.r.Has(defendersParam.Name); counted && !g.r.Has("nova") {
		g.r.Set("nova", "no") // its Points would be more units than were asked for
	}
	g.kind = scenario.Choose(g.r, g.whyNoTrial())
	g.Type = g.kind.Slug()
	if !g.r.Has("type") {
		g.kept.NoTrial = !g.kind.IsTrial()
	}
	g.muster()
}

// rehearse tries the same game out with some parameters changed, given as name, value, name, value.
// The rehearsal is begun, and nothing that it does reaches this game. It reports false if the rules refuse it.
func (g *Game) rehearse(changes []string, work func(rehearsal *Game)) bool {
	fork := g.r.Fork()
	for i := 0; i+1 < len(changes); i += 2 {
		fork.Set(changes[i], changes[i+1])
	}
	rehearsal := &Game{r: fork, sizeAsked: g.sizeAsked, kept: g.kept}
	return fork.Aside(func() error {
		rehearsal.begin()
		work(rehearsal)
		return nil
	}) == nil
}

func (g *Game) attacker() *Side { return g.Sides[g.attackerIndex] }

func (g *Game) defender() *Side { return g.Sides[1-g.attackerIndex] }

func (s *Side) hasBid() bool { return s.Bid != "none" }

// sumUp fills in the side's figures from its finished force.
func (s *Side) sumUp() {
	s.Units = s.Size()
	s.BV = s.Value()
	s.Tons, _, _ = s.Totals()
	for _, line := range s.muster.SetAside() {
		s.SetAside = append(s.SetAside, line.Rule.OwnID())
	}
}

func (g *Game) layMap() {
	g.field = scenario.ChooseMap(g.r, g.kind, g.Sides[0].Units+g.Sides[1].Units)
	g.Terrain = g.field.Terrain
	g.Mapsheets = g.field.Names()
	g.Layout = g.field.Layout
}

// lineage returns the formation with this id and each one above it. It is empty for a faction.
func (g *Game) lineage(id string) []*book.Formation {
	return book.Lineage(g.r.Book, book.Peek[*book.Formation](g.r.Book, id))
}

// clanOf returns the Clan of the formation with this id, or nil for a faction.
func (g *Game) clanOf(id string) *book.Formation {
	lineage := g.lineage(id)
	if len(lineage) == 0 {
		return nil
	}
	return lineage[len(lineage)-1]
}

// whyNoTrial says what the players have asked for that a Trial of Position cannot give.
func (g *Game) whyNoTrial() string {
	const oneClan = "a Trial is fought within one Clan"
	r := g.r
	clans := map[*book.Formation]bool{}
	for _, prefix := range prefixes {
		clan := g.clanOf(r.Text(prefix + "force"))
		switch {
		case r.Has(prefix+"mechs") || len(r.Given(prefix+"fix.")) > 0:
			return "a Trial chooses its own 'Mechs"
		case clan != nil && !force.MayHoldTrial(r.Book, r.Text(prefix+"force")):
			return oneClan
		case clan != nil:
			clans[clan] = true
		case r.Has(prefix + "force"):
			return oneClan
		}
	}
	switch {
	case r.Has(scenario.BidsParam.Name):
		return scenario.NoBidInTrial
	case len(clans) > 1:
		return oneClan
	case r.Has(attackersParam.Name) || r.Has(defendersParam.Name):
		return "a Trial sets its own numbers"
	case g.balancing():
		return "a Trial is never even"
	case r.Text("size") != "star":
		return "a Trial has no room for a " + r.Text("size")
	case g.kept.NoTrial:
		return "the scenario stays as it was first rolled"
	}
	return ""
}

// muster settles whose the two forces are.
func (g *Game) muster() {
	first := g.newSide(0, g.r.Text(prefixes[1]+"force"))
	second := g.newSide(1, first.Force.Force)
	g.Sides = []*Side{first, second}
	force.SettleSize(g.r, first.muster, second.muster)
	force.OfferWeights(g.r, "weight", first.muster, second.muster)
	for _, side := range g.Sides {
		force.OfferWeights(g.r, side.prefix+"weight", side.muster)
	}
}

// newSide begins one player's force. opponent is the id of the other's formation, if that is known.
func (g *Game) newSide(index int, opponent string) *Side {
	prefix := prefixes[index]
	side := &Side{Player: playerLabel(index), Bid: "none", prefix: prefix}
	g.keepFaction(index)
	side.muster = force.Begin(g.r, prefix, side.Player, func() *book.Formation {
		return cmp.Or(g.keptFormation(index), g.draw(prefix, opponent))
	})
	g.keepFormation(index, side.muster)
	side.Force = side.muster.Force
	if g.r.Has(prefix + "name") {
		side.Player = side.Name
	}
	return side
}

// draw picks a Clan other than the opponent's, and then one of its Galaxies or
// Clusters. A Trial stays within the opponent's Clan.
func (g *Game) draw(prefix, opponent string) *book.Formation {
	except := ""
	if theirs := g.clanOf(opponent); theirs != nil {
		if g.kind.IsTrial() {
			return theirs
		}
		except = theirs.ID
	}
	clan := force.DrawClan(g.r, prefix+"clan", except)
	formations := galaxiesAndClusters(g.r.Book, clan)
	if len(formations) == 0 || g.kind.IsTrial() {
		return clan
	}
	return formations[g.r.Stream(prefix+"formation").Below(len(formations))]
}

// galaxiesAndClusters lists the formations directly under a Clan and the Clusters under those, in the order of their ids.
func galaxiesAndClusters(b *book.Book, clan *book.Formation) []*book.Formation {
	var all []*book.Formation
	for _, galaxy := range book.Subordinates(b, clan.ID) {
		all = append(all, galaxy)
		for _, formation := range book.Subordinates(b, galaxy.ID) {
			if formation.Level == "Cluster" {
				all = append(all, formation)
			}
		}
	}
	slices.SortFunc(all, func(x, y *book.Formation) int { return strings.Compare(x.ID, y.ID) })
	return all
}

func (g *Game) players() [2]string { return [2]string{g.Sides[0].Player, g.Sides[1].Player} }

// chooseAttacker returns the lowest bidder, or else the player named, or else the winner of a roll-off.
func (g *Game) chooseAttacker() int {
	switch {
	case g.Bidding != nil && g.Bidding.Attacker > 0:
		return g.Bidding.Attacker - 1
	case g.r.Has(attackerParam.Name):
		return g.r.Int(attackerParam.Name) - 1
	}
	return scenario.RollOff(g.r, "role", "ruling-roll-offs", g.players(), "the choice of role")
}

// assignRoles lets the side with this index attack.
func (g *Game) assignRoles(attacker int) {
	g.attackerIndex = attacker
	g.attacker().Role = "attacker"
	g.defender().Role = "defender"
	if g.Bidding != nil {
		g.attacker().Bid = g.Bidding.Bid
		if g.Bidding.Over {
			g.Bidding.Attacker = attacker + 1
		}
	}
	g.introduceSides()
}

// introduceSides lets each force's rules see the scenario and the enemy.
func (g *Game) introduceSides() {
	g.facts = effect.Facts{
		"role":     g.Sides[0].Role,
		"scenario": g.kind.ID,
		"features": g.r.Text("features"),
		effect.Off: g.r.Text(effect.Off),
	}
	g.learn("force", func(s *Side) string { return s.Force.Force })
	g.learn("bid", func(s *Side) string { return s.Bid })
	first := effect.New(g.r.Book, maps.Clone(g.facts))
	g.Sides[0].muster.Side = first
	g.Sides[1].muster.Side = first.Enemy()
}

func (g *Game) bonus() int {
	if g.Bidding == nil {
		return 0
	}
	return g.Bidding.Bonus
}

// learn adds each side's copy of a fact.
func (g *Game) learn(key string, value func(*Side) string) {
	g.facts[key] = value(g.Sides[0])
	g.facts[effect.EnemyKey(key)] = value(g.Sides[1])
}
