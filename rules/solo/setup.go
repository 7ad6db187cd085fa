package solo

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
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
		Decide: (*Game).decideStart,
		Apply:  (*Game).applyStart,
	}
}

// gameStarted is the first event of a game.
type gameStarted struct {
	Mission, Rewards, Enemy string
	Aggression, Contact     int
	Board                   Board
	Mapped                  bool
	Initiative              initiative
	Units                   []string `log:"counted"`
	Blips                   []Hex
}

func (*Game) decideStart(in eventlog.Input) ([]any, error) {
	r := in.Run
	event := gameStarted{
		Mission:    in.Text("mission"),
		Rewards:    in.Text("rewards"),
		Aggression: in.Int("aggression"),
		Contact:    in.Int("contact"),
		Board:      Board{Columns: in.Int("columns"), Rows: in.Int("rows")},
		Mapped:     in.Flag("map"),
		Units:      in.List("units"),
	}
	if len(event.Units) == 0 || len(event.Units) > MaxUnits {
		return nil, tool.Invalid(eventlog.Field("units"), "name from 1 to %d units", MaxUnits)
	}
	blips := in.Int("blips")
	if blips == 0 {
		blips = reading.Outcome(rollOn(r, blipCountTable, "blips"), readBlipCount)
	}
	event.Enemy = muster(r, 1).Name
	event.Initiative = rollInitiative(r, 1)
	event.Blips = deployBlips(r, event.Board, len(event.Units), blips)
	return eventlog.Values(event), nil
}

// deployBlips draws a free hex for each blip. Pieces share a hex only on a map too small for them all.
func deployBlips(r *tool.Run, board Board, units, blips int) []Hex {
	var taken []Hex
	for i := range units {
		taken = append(taken, board.homeHex(i))
	}
	for i := range blips {
		stream := r.Stream("deploy/" + strconv.Itoa(i+1))
		anyHex := func() Hex { return hexAt(1+stream.Below(board.Columns), 1+stream.Below(board.Rows)) }
		hasRoom := len(taken) < board.Columns*board.Rows
		hex := anyHex()
		for hasRoom && slices.Contains(taken, hex) {
			hex = anyHex()
		}
		taken = append(taken, hex)
	}
	return taken[units:]
}

func (g *Game) applyStart(e eventlog.Event) {
	event := eventlog.Read[gameStarted](e)
	g.Title = event.Mission
	g.Rewards = event.Rewards
	g.Enemy = event.Enemy
	g.Aggression = event.Aggression
	g.Contact = event.Contact
	g.Board.Columns = e.Within(event.Board.Columns, smallest, MaxColumns)
	g.Board.Rows = e.Within(event.Board.Rows, smallest, MaxRows)
	g.Mapped = event.Mapped
	for _, name := range event.Units {
		g.enlist(e, name)
	}
	e.Expect(len(event.Blips) <= MaxBlips, "it has too many blips")
	var places []string
	for i, hex := range event.Blips {
		g.expectOnMap(e, hex)
		id := strconv.Itoa(i + 1)
		marker := &Piece{ID: id, Kind: blip, Name: "Blip " + id}
		if g.Mapped {
			marker.Hex = hex
		}
		g.Pieces = append(g.Pieces, marker)
		places = append(places, id+" in hex "+hex.String())
	}
	g.deployment = "Blips deploy: " + strings.Join(places, ", ")
	g.History.Group = "Set-up"
	g.History.Add("solo-blips", "%s", g.deployment)
	g.newTurn(event.Initiative)
}

// rollOn rolls on a table and on any that it leads to, and returns the last outcome.
func rollOn(r *tool.Run, id, path string) table.Outcome {
	outcomes := table.Follow(r, tool.Need[*book.Table](r, id), table.Throw{Path: path})
	return outcomes[len(outcomes)-1]
}
