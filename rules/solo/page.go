package solo

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"loremaster/rules/eventlog"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// page draws a game. It shows the controls of the present phase alone.
type page struct {
	*Game
	r       *tool.Run
	events  []eventlog.Event
	scanner *scanner
}

// deselect is the query that ends any choice of piece, blip or range.
const deselect = "pick=&aim=&range="

var phaseNames = map[string]string{moving: "movement", scanning: "scans", firing: "weapon attacks"}

func (p page) form(action string, settled []any, extra ...*view.Node) *view.Node {
	return gameLog(p.r.Book).Form(p.r.Book, action, settled, extra...)
}

func (p page) screen() *view.Node {
	if p.Turn == 0 {
		return view.El("div.tracker", view.Headline("Set up a solo game"), p.setupForm())
	}
	if sheet := p.sheetScreen(); sheet != nil {
		return sheet
	}
	return view.El("div.tracker",
		p.headline(),
		view.El("div.solo-table", p.task(), p.hexMap(), p.pieceList()),
		eventlog.Panel("Notes, new units and the end", p.form(addNote.Name, nil), p.form(addUnit.Name, nil), p.form(endGame.Name, nil)),
		eventlog.Panel("Mission and options",
			p.briefing(),
			view.El("div.fields", p.enemyFields()),
			eventlog.SettingFields(p.r, returnContact),
		),
		p.History.Recent(p.r),
		view.Controls(view.Copy("Copy Markdown", "markdown"), view.Copy("Copy BBCode", "bbcode")),
		p.History.Latest(p.r, p.events),
	)
}

func (p page) setupForm() *view.Node {
	fields := p.enemyFields()
	formation, details := fields[0], fields[1:]
	more := view.El("div.fields",
		eventlog.Box("Campaign rewards", "text", "rewards", "", "placeholder", "Pay, experience, salvage"),
		eventlog.Box("Number of blips", "number", "blips", "", "min", 1, "placeholder", "Roll for it"),
		details,
	)
	return p.form("start", nil, view.El("div.fields", formation), view.Fold("Rewards, blips and the enemy's force", more))
}

func (p page) enemyFields() (fields []*view.Node) {
	for _, param := range enemyParams(p.r.Book) {
		fields = append(fields, param.Field(p.r.Book, p.r.Text(param.Name)))
	}
	return fields
}

func (p page) headline() *view.Node {
	if p.Phase == over {
		return view.Headline(view.El("strong", names.Label(p.Ending)), " on turn ", p.Turn, ": ", p.Title)
	}
	return view.Headline(view.El("strong", "Turn ", p.Turn), ": ", phaseNames[p.Phase])
}

func (p page) briefing() *view.Node {
	facts := []any{
		"Mission", p.Title,
		"Enemy", cmp.Or(p.EnemyNow, p.Enemy),
		"Aggression", levelWords(p.Aggression, aggressive, diceOf(p.r, stanceRule)),
		"Contact", levelWords(p.Contact, "an enemy", diceOf(p.r, contactRule)),
		"Map", p.Board,
	}
	if p.Rewards != "" {
		facts = append(facts, "Rewards", p.Rewards)
	}
	return view.Facts(facts...)
}

func (p page) report() *view.Node {
	if p.Turn == 0 {
		return eventlog.Unstarted("do.units=Atlas,Locust")
	}
	pieces := view.El("ul")
	for _, piece := range p.Pieces {
		pieces.Add(view.El("li", p.linked(piece), " ", p.about(piece)))
	}
	return view.Group(p.headline(), p.briefing(), view.El("p", view.El("strong", "In play")), pieces, p.History.Report(p.r, 0))
}

func pressable(label any, query string, pressed bool) *view.Node {
	return view.Button(label, query).Set("aria-pressed", strconv.FormatBool(pressed))
}

func skills(mech *Piece) string {
	return fmt.Sprintf("Gunnery %d, Piloting %d", *mech.Gunnery, *mech.Piloting)
}

// linked names a piece, with a link to its 'Mech if the site still has it.
func (p page) linked(piece *Piece) *view.Node {
	if piece.Unit == "" || p.r.Book.Lookup("unit", piece.Unit) == nil {
		return view.Group(piece)
	}
	return view.Link(piece.Unit, piece)
}

func (p page) about(piece *Piece) string {
	var parts []string
	if p.Mapped {
		parts = append(parts, "in hex "+piece.Hex.String())
	}
	if piece.Kind == enemy {
		parts = append(parts, skills(piece))
	}
	if piece.Destroyed {
		parts = append(parts, "destroyed")
	}
	return strings.Join(parts, ", ")
}

func (p page) pieceList() *view.Node {
	list := view.El("ul.piece-list")
	for _, piece := range p.Pieces {
		token := view.El("span.token.token-"+piece.Kind, piece.ID).Set("aria-hidden", "true")
		item := view.El("li", token, " ", view.El("span", p.linked(piece), " ", view.El("small", p.about(piece))))
		if p.Mapped && p.Phase == moving {
			move := pressable("Move", "pick="+piece.ID, p.inHand() == piece)
			item.Add(move.Class("quiet").Set("aria-label", "Move "+piece.String()))
		}
		if piece.Kind == enemy {
			item.Add(p.sheetButton(piece))
		}
		if piece.Kind != blip {
			destroy := eventlog.Button("Destroy", removePiece.Name, "piece", piece.ID)
			item.Add(destroy.Class("quiet").Set("aria-label", "Destroy "+piece.String()))
		}
		list.Add(item.Set("data-key", piece.ID))
	}
	return list
}
