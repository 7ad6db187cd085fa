package battle

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/eventlog"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

// The log says only that a secret was filed. What it says is in a parameter that
// stays on its owner's device, until revealing it copies it into the log.

var secretsParam = tool.Param{
	Name: "secrets", Label: "Secrets", Hidden: true, Secret: true,
	Help: "The orders and hexes that this device keeps. They are in no link and no report.",
}

// The kinds of secret, by the letters of their events.
const (
	orders     byte = 'F'
	hiddenUnit byte = 'U'
	prize      byte = 'P'
)

// seal is what both players know of a secret.
type seal struct {
	entry    int // its place in the log
	kind     byte
	side     int
	unit     string // for orders: everyone saw it leave
	revealed bool
}

// secret is a seal whose contents are on this device.
type secret struct {
	seal
	text string
	turn int // for orders: when the unit returns
}

func (x *secret) due(s *State) bool { return x.kind == orders && x.turn <= len(s.turns) }

// early reports orders that may not be revealed yet.
func (x *secret) early(s *State) bool { return x.kind == orders && !x.due(s) }

func (x *seal) title(s *State) string {
	switch x.kind {
	case orders:
		return "Orders for " + x.unit + " of " + s.names[x.side]
	case hiddenUnit:
		return "A hidden unit of " + s.names[x.side]
	}
	return "The extraction hex of " + s.names[x.side]
}

// storedSecret is a secret as the secrets parameter holds it: an event with the letter of its kind.
type storedSecret struct {
	Key, Text string
	Turn      string // for orders: when the unit returns. It is text, so that a damaged one cannot stop the battle.
}

// storedSecrets returns the events of the secrets parameter, as far as they can be read.
func storedSecrets(r *tool.Run) []eventlog.Event {
	events, _ := eventlog.Parse(r.Text(secretsParam.Name))
	return events
}

// secrets returns those on this device that are still sealed.
func (s *State) secrets(r *tool.Run) (held []secret) {
	events := storedSecrets(r)
	for _, each := range s.sealed {
		if each.revealed {
			continue
		}
		for _, e := range events {
			if stored := eventlog.Read[storedSecret](e); e.Code == each.kind && stored.Key == each.key() {
				turn, _ := strconv.Atoi(stored.Turn)
				held = append(held, secret{seal: each, text: stored.Text, turn: turn})
				break
			}
		}
	}
	return held
}

// dueOrders returns the first orders on this device that have come due, or nil.
func (s *State) dueOrders(r *tool.Run) *secret {
	for _, held := range s.secrets(r) {
		if held.due(s) {
			return &held
		}
	}
	return nil
}

func (x *seal) key() string { return fmt.Sprint(x.entry, "-", x.side+1) }

// keep puts a secret on this device, in place of any that was undone at the same entry.
func keep(in eventlog.Input, kind byte, added storedSecret) {
	filed := seal{entry: in.Entry, side: sideOf(in)}
	added.Key = filed.key()
	written := []string{eventlog.Write(kind, eventlog.Values(added)...)}
	for _, e := range storedSecrets(in.Run) {
		if other := eventlog.Read[storedSecret](e); other.Key != added.Key {
			written = append(written, eventlog.Write(e.Code, eventlog.Values(other)...))
		}
	}
	in.Run.Set(secretsParam.Name, eventlog.Join(written...))
}

// secretFiled is the event of a secret of any kind.
type secretFiled struct {
	Side int
	Unit string // only for orders
}

// applySeal makes the Apply of a kind of secret, with its line in the report.
func applySeal(kind byte, report string) func(*State, eventlog.Event) {
	return func(s *State, e eventlog.Event) {
		filed := eventlog.Read[secretFiled](e)
		side := sideIn(e, filed.Side)
		s.sealed = append(s.sealed, seal{entry: e.Entry, kind: kind, side: side, unit: filed.Unit})
		who := s.names[side]
		if kind == orders {
			who = filed.Unit + " of " + who
		}
		s.Add("", report, who)
	}
}

func required(param tool.Param) tool.Param {
	param.Required = true
	return param
}

var (
	unitField = tool.Param{Name: "unit", Label: "Unit", Required: true}
	hexField  = tool.Param{Name: "hex", Label: "Hex and mapsheet", Required: true}
)

var secretActions = []action{
	{
		Name: "orders", Label: "File the orders", Code: orders,
		Decide: decideOrders, Apply: applySeal(orders, "%s leaves the map under sealed orders."),
		Fields: []tool.Param{
			sideField,
			unitField,
			{Name: "exit", Label: "Exit hex", Required: true},
			{Name: "entry", Label: "Entry hex", Required: true},
			required(distanceParam),
			required(speedParam),
			{Name: "turn", Label: "Return turn", Type: tool.Number, Min: 1, Max: MaxTurns, Unset: "Earliest"},
			{Name: "weight", Label: "Weight class", Type: tool.Choice, Choices: tool.Choices("light", "medium", "heavy", "assault")},
		},
	},
	{
		Name: "hide", Label: "Hide a unit", Code: hiddenUnit, Fields: []tool.Param{sideField, unitField, hexField},
		Decide: decideHide, Apply: applySeal(hiddenUnit, "%s hides a unit."),
	},
	{
		Name: "prize", Label: "Note the extraction hex", Code: prize, Fields: []tool.Param{sideField, hexField},
		Decide: decidePrize, Apply: applySeal(prize, "%s notes the extraction hex."),
	},
	{
		Name: "reveal", Label: "Reveal", Code: 'V', Decide: decideReveal, Apply: applyReveal,
		Fields: []tool.Param{
			{Name: "entry", Label: "The secret's entry in the log", Type: tool.Number, Min: 1, Max: eventlog.MaxEvents, Required: true},
		},
	},
}

// flanking returns the effects by which a side may leave the map: the lead formation's, then its friends'.
func flanking(side *effect.Side) effect.Lines {
	return slices.Concat(offMapLines(side), side.Granted(offMapRule)).Op(effect.Grant).Where(mayApply)
}

func decideOrders(s *State, in eventlog.Input) ([]any, error) {
	side := sideOf(in)
	lines := flanking(s.sides()[side].With("unit.weight", in.Text("weight")))
	grant, open := lines.First(), lines.Open()
	switch {
	case grant == nil && len(open) > 0:
		return nil, tool.Forbid(offMapRule, "that depends on what has not been given: %s", effect.Label(s.book, open[0]))
	case grant == nil:
		return nil, tool.Forbid(offMapRule, "this unit of %s may not leave the map", s.names[side])
	}
	trip := travel(in.Run, grant, in.Int("distance"), in.Int("mp"), len(s.turns))
	if in.Has("turn") && in.Int("turn") < trip.Return {
		away := names.Count(*trip.Turns, "turn")
		return nil, tool.Forbid(offMapRule, "the trip takes %s, so the unit cannot be back before turn %d", away, trip.Return)
	}
	back := max(trip.Return, in.Int("turn"))
	text := fmt.Sprintf("leave by %s in turn %d, travel %d half hexes at %d MP, and return at %s in the %s of turn %d",
		in.Text("exit"), len(s.turns), in.Int("distance"), in.Int("mp"), in.Text("entry"), phaseName(trip.Phase), back)
	keep(in, orders, storedSecret{Text: text, Turn: strconv.Itoa(back)})
	return eventlog.Values(secretFiled{Side: side + 1, Unit: in.Text("unit")}), nil
}

func decidePrize(s *State, in eventlog.Input) ([]any, error) {
	side := sideOf(in)
	if !s.mayPickHex(side, s.sides()[side]) {
		return nil, errors.New("only the attacker in an Extraction picks a hex, and only once")
	}
	keep(in, prize, storedSecret{Text: in.Text("hex")})
	return eventlog.Values(secretFiled{Side: side + 1}), nil
}

func (s *State) sealedBy(side int, kind byte) (count int) {
	for _, each := range s.sealed {
		if each.side == side && each.kind == kind {
			count++
		}
	}
	return count
}

// plays reports whether a side has this role in this scenario, or may have, if the roles are not given.
func plays(side *effect.Side, scenario, role string) bool {
	playing, _ := side.Text("scenario")
	part, known := side.Text("role")
	return playing == scenario && (part == role || !known)
}

func (s *State) mayPickHex(side int, of *effect.Side) bool {
	return plays(of, "extraction", "attacker") && s.sealedBy(side, prize) == 0
}

// mostHidden is how many units a side may hide at set-up. The players police any
// limit that the scenario sets, or that hangs on a count not given.
func mostHidden(side *effect.Side) (most int) {
	units, counted := side.Int("units")
	if !counted {
		units = eventlog.MaxEvents
	}
	if plays(side, "breakthrough", "defender") && !slices.ContainsFunc(side.Effects("setup").Applied(), cancelsScenarioHiding) {
		return units
	}
	// Some formations may hide only their Elementals.
	grants := slices.Concat(side.Granted(hiddenRule), side.With("unit.type", "elemental").Granted(hiddenRule))
	for _, line := range grants.Applied() {
		count, limited := line.Share(units)
		if !limited {
			count = units
		}
		most = max(most, count)
	}
	return most
}

func cancelsScenarioHiding(l *effect.Line) bool {
	return l.Word() == hiddenRule && l.Effect.Scenario != ""
}

func decideHide(s *State, in eventlog.Input) ([]any, error) {
	side := sideOf(in)
	tool.Need[*book.Rule](in.Run, hiddenRule)
	if len(s.turns) > 1 {
		return nil, tool.Forbid(hiddenRule, "units are hidden before play")
	}
	if most := mostHidden(s.sides()[side]); s.sealedBy(side, hiddenUnit) >= most {
		return nil, tool.Forbid(hiddenRule, "%s may hide %s", s.names[side], names.Count(most, "unit"))
	}
	keep(in, hiddenUnit, storedSecret{Text: in.Text("unit") + " at " + in.Text("hex")})
	return eventlog.Values(secretFiled{Side: side + 1}), nil
}

type secretRevealed struct {
	Entry int // that of the event which filed it
	Text  string
	Late  bool // they are orders that came due in an earlier turn
}

func decideReveal(s *State, in eventlog.Input) ([]any, error) {
	held := s.secrets(in.Run)
	at := slices.IndexFunc(held, func(x secret) bool { return x.entry == in.Int("entry") })
	if at < 0 {
		return nil, errors.New("this device holds no such secret")
	}
	found := held[at]
	if found.early(s) {
		return nil, tool.Forbid(offMapRule, "%s is not due back yet", found.unit)
	}
	late := found.kind == orders && found.turn < len(s.turns)
	return eventlog.Values(secretRevealed{Entry: found.entry, Text: found.text, Late: late}), nil
}

func applyReveal(s *State, e eventlog.Event) {
	revealed := eventlog.Read[secretRevealed](e)
	at := slices.IndexFunc(s.sealed, func(x seal) bool { return x.entry == revealed.Entry && !x.revealed })
	e.Expect(at >= 0, "it reveals a secret that was never filed")
	s.sealed[at].revealed = true
	late := ""
	if revealed.Late {
		late = " They are revealed late."
	}
	s.Add("", "%s, revealed: %s.%s", s.sealed[at].title(s), revealed.Text, late)
}
