package solo

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/eventlog"
	"loremaster/rules/internal/reading"
	"loremaster/rules/table"
	"loremaster/rules/tool"
)

type action = eventlog.Action[Game]

func startGame(b *book.Book) action {
	return action{
		Name: "start", Label: "Deploy the blips", Code: 'A',
		Fields: []tool.Param{
			{Name: "mission", Label: "Mission", Default: "Destroy every enemy"},
			{Name: "units", Label: "Your units, with commas between", Many: true, Default: "My 'Mech"},
			levelParam(b, "aggression", "solo-aggression", stanceRule, "aggressive"),
			levelParam(b, "contact", "solo-contact-level", contactRule, "an enemy"),
			{Name: "columns", Label: "Map columns", Type: tool.Number, Min: smallest, Max: MaxColumns, Default: "15"},
			{Name: "rows", Label: "Map rows", Type: tool.Number, Min: smallest, Max: MaxRows, Default: "17"},
			{Name: "map", Label: "Follow the game on a map here", Type: tool.Flag, Default: "yes"},
			{Name: "rewards", Label: "Campaign rewards", Hidden: true},
			{Name: "blips", Label: "Number of blips", Type: tool.Number, Min: 1, Max: MaxBlips, Hidden: true},
		},
		Decide: setUp,
		Apply:  (*Game).start,
	}
}

// setUp records the settings, the first Initiative, the units' count and names, and then each blip's hex.
func setUp(_ *Game, in eventlog.Input) ([]any, error) {
	r, units, board := in.Run, in.List("units"), Board{in.Int("columns"), in.Int("rows")}
	if len(units) == 0 || len(units) > MaxUnits {
		return nil, tool.Invalid(eventlog.Field("units"), "name from 1 to %d units", MaxUnits)
	}
	count := in.Int("blips")
	if count == 0 {
		count = reading.Outcome(rollOn(r, blipCountTable, "blips"), readBlipCount)
	}
	values := slices.Concat(
		[]any{in.Text("mission"), in.Text("rewards"), muster(r, 1).Name, in.Int("aggression"), in.Int("contact"), board.Columns, board.Rows, in.Flag("map")},
		rollInitiative(r, 1), []any{len(units)}, eventlog.Each(units))
	var taken []Hex
	for n := range units {
		taken = append(taken, board.homeHex(n))
	}
	for n := range count {
		stream := r.Stream("deploy/" + strconv.Itoa(n+1))
		var hex Hex
		// Pieces share a hex only on a map too small for them all.
		for hex == 0 || slices.Contains(taken, hex) && len(taken) < board.Columns*board.Rows {
			hex = hexAt(1+stream.Below(board.Columns), 1+stream.Below(board.Rows))
		}
		taken, values = append(taken, hex), append(values, int(hex))
	}
	return values, nil
}

func (g *Game) start(e eventlog.Event) {
	const firstUnit = 11
	g.Title, g.Rewards, g.Enemy, g.Aggression, g.Contact = e.Text(0), e.Text(1), e.Text(2), e.Int(3), e.Int(4)
	g.Board, g.Mapped = Board{e.Between(5, smallest, MaxColumns), e.Between(6, smallest, MaxRows)}, e.Flag(7)
	firstBlip := firstUnit + e.Between(10, 0, MaxUnits)
	e.Expect(e.Len() <= firstBlip+MaxBlips, "it has too many blips")
	for at := firstUnit; at < firstBlip; at++ {
		g.enlist(e, e.Text(at))
	}
	var places []string
	for at := firstBlip; at < e.Len(); at++ {
		id, hex := strconv.Itoa(at-firstBlip+1), g.hexOf(e, at)
		marker := &Piece{ID: id, Kind: blip, Name: "Blip " + id}
		if g.Mapped {
			marker.Hex = hex
		}
		g.Pieces, places = append(g.Pieces, marker), append(places, id+" in hex "+hex.String())
	}
	g.History.Group = "Set-up"
	g.deployment = "Blips deploy: " + strings.Join(places, ", ")
	g.History.Add("solo-blips", "%s", g.deployment)
	g.newTurn(e, 8)
}

func rollOn(r *tool.Run, id, path string) table.Outcome {
	outcomes := table.Follow(r, tool.Need[*book.Table](r, id), table.Throw{Path: path})
	return outcomes[len(outcomes)-1]
}

// rollInitiative rolls for the player and the enemy, again on a tie.
func rollInitiative(r *tool.Run, turn int) []any {
	for try := 1; ; try++ {
		path := fmt.Sprintf("turn/%d/initiative/%d/", turn, try)
		if own, other := r.Roll(path+"own", dice.TwoD6).Total, r.Roll(path+"enemy", dice.TwoD6).Total; own != other {
			return []any{own, other}
		}
	}
}
