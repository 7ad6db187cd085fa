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
	task := map[string]func() *view.Node{moving: p.moveTask, scanning: p.scanTask, firing: p.fireTask, over: p.overTask}[p.Phase]
	return view.El("div.tracker", p.headline(), view.El("div.solo-table", task(), p.hexMap(), p.pieceList()),
		eventlog.Panel("Notes, new units and the end", p.form("note", nil), p.form("add", nil), p.form("end", nil)),
		eventlog.Panel("Mission and options", p.briefing(), view.El("div.fields", p.enemyFields()), eventlog.SettingFields(p.r, returnContact)),
		p.History.Recent(p.r), view.Controls(view.Copy("Copy Markdown", "markdown"), view.Copy("Copy BBCode", "bbcode")),
		p.History.Latest(p.r, p.events))
}

func (p page) setupForm() *view.Node {
	fields := p.enemyFields()
	more := view.El("div.fields", eventlog.Box("Campaign rewards", "text", "rewards", "", "placeholder", "Pay, experience, salvage"),
		eventlog.Box("Number of blips", "number", "blips", "", "min", 1, "placeholder", "Roll for it"), fields[1:])
	return p.form("start", nil, view.El("div.fields", fields[0]), view.Fold("Rewards, blips and the enemy's force", more))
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
	level := func(value int, rule, success string) string {
		return levelWords(value, success, diceOf(p.r, rule))
	}
	facts := []any{"Mission", p.Title, "Enemy", cmp.Or(p.EnemyNow, p.Enemy), "Aggression", level(p.Aggression, stanceRule, aggressive), "Contact", level(p.Contact, contactRule, "an enemy"), "Map", p.Board}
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

// next is the button that ends the phase. It stands out once nothing is left to do in it.
func (p page) next(ready bool) *view.Node {
	label := "On to " + phaseNames[p.following()]
	if p.following() == moving {
		label = "Start turn " + strconv.Itoa(p.Turn+1)
	}
	button := view.Button(label, eventlog.Do(nextPhase.Name)+"&"+deselect).Set("data-key", "next")
	if ready {
		button.Class("primary")
	}
	switch units := len(p.all(ownUnit)); units {
	case 0:
		return view.Group(view.El("p", "You have no unit left."), view.Controls(eventlog.Button("End the game: lost", endGame.Name, "result", "lost"), button))
	case len(p.Pieces):
		return view.Group(view.El("p", "No blip or enemy is left."), view.Controls(eventlog.Button("End the game: won", endGame.Name), button))
	}
	return view.Controls(button)
}

func (p page) overTask() *view.Node {
	return eventlog.Task("The game is over", p.briefing(), view.El("p", "To play again, open the line of saves above and start a new one."))
}

func (p page) moveTask() *view.Node {
	task := eventlog.Task("Move", view.El("p", p.initiativeWords(), ". Move your units as usual."))
	if p.Turn == 1 && len(p.waiting(blip, 1)) > 0 {
		task.Add(view.El("p", p.deployment, "."))
	}
	moves, due := view.El("ul"), view.Controls()
	for _, marker := range p.all(blip) {
		if marker.acts > 0 {
			moves.Add(view.El("li", view.El("strong", marker.Name, ": "), marker.move))
		} else {
			due.Add(eventlog.Button(marker.Name, moveBlips.Name, "blip", marker.ID))
		}
	}
	for _, mech := range p.all(enemy) {
		moves.Add(view.El("li", view.El("strong", mech, ": "), "you move it. Last order: ", cmp.Or(mech.Order, "none yet")))
	}
	if len(moves.Kids) > 0 {
		task.Add(moves)
	}
	if len(due.Kids) > 0 {
		return task.Add(view.Controls(eventlog.Button(moveBlips.Label, moveBlips.Name).Class("primary").Set("data-key", "next")),
			view.Fold("One at a time, or with real dice", due, p.form(moveBlips.Name, nil, view.Input("Direction and distance for each blip", "text", tool.Rolled.Name, "", "placeholder", "3,5,1,2"))))
	}
	return task.Add(p.next(true))
}

// scanningUnit returns the unit whose scan is next: the one picked, or else the first that has a scan left.
func (p page) scanningUnit() (unit *Piece, able []*Piece) {
	able = p.waiting(ownUnit, p.r.Whole(scanRule, "per_unit"))
	for _, each := range able {
		if unit == nil || each == p.find(p.r.Text("pick"), ownUnit) {
			unit = each
		}
	}
	return unit, able
}

func pressable(label any, query string, pressed bool) *view.Node {
	return view.Button(label, query).Set("aria-pressed", strconv.FormatBool(pressed))
}

func (p page) scanTask() *view.Node {
	task := eventlog.Task("Scan")
	if p.scannedAt == len(p.events) {
		drawn := view.El("div.drawn", p.lastScan.hand(), view.El("p", view.El("strong", "Blip ", p.scanned.ID, ", ", strings.ToLower(names.Label(p.lastScan.scan.outcome))), ": ", p.lastScan.sequel(), "."))
		if task.Add(drawn.Reveal(p.scannedAt)); p.scanned.Kind == enemy {
			drawn.Add(view.El("p", view.El("strong", p.linked(p.scanned)), ", ", skills(p.scanned), "."))
		}
	}
	unit, able := p.scanningUnit()
	if unit == nil || len(p.all(blip)) == 0 {
		return task.Add(p.next(true))
	}
	units, blips := view.Controls().Set("role", "group", "aria-label", "Scanning unit"), view.Controls().Set("role", "group", "aria-label", "Blip to scan")
	for _, each := range able {
		units.Add(pressable(each, "range=&pick="+each.ID, each == unit))
	}
	aimed := p.find(p.r.Text("aim"), blip)
	for _, marker := range p.all(blip) {
		label := marker.Name
		if p.Mapped {
			label += " · " + hexes(unit.Hex.distance(marker.Hex))
		}
		blips.Add(pressable(label, "range=&aim="+marker.ID, marker == aimed))
	}
	return task.Add(view.El("p", "Pick a unit and a blip. The ", view.Link("solo-cards", "deck"), " has ", p.CardsLeft, " left."), units, blips, p.aiming(unit, aimed), p.next(false))
}

// aiming shows the odds of one scan, and asks for what the page cannot know.
func (p page) aiming(unit, marker *Piece) *view.Node {
	if marker == nil {
		return nil
	}
	asked := view.El("div.aiming").Reveal(fmt.Sprint(unit.ID, " at ", marker.ID, " ", p.r.Has("range")))
	distance := unit.Hex.distance(marker.Hex)
	if !p.Mapped {
		// The box acts as soon as it changes, and the scan reads it, so the scan's button carries no distance.
		box := view.Input("Range in hexes", "number", "range", p.r.Text("range"), "min", 0, "required", true)
		asked.Add(view.Action("Show the odds", "", box).Instant())
		if !p.r.Has("range") {
			return asked
		}
		distance = p.r.Int("range")
	}
	return asked.Add(
		p.scanner.odds(p.deck, distance).view(),
		view.El("p", view.El("strong", "Does ", unit, " have line of sight to ", marker, "?")),
		p.scanForm(unit, marker),
	)
}

// scanForm makes the scan. Either of its buttons uses any cards and dice that are typed in.
func (p page) scanForm(unit, marker *Piece) *view.Node {
	cards := cardsParam
	cards.Name = eventlog.Field(cards.Name)
	submit := func(label string) *view.Node { return view.El("button", label).Set("type", "submit") }
	contactRoll := view.Input("Your contact roll", "text", tool.Rolled.Name, "", "placeholder", "Such as 9, or 4,5")
	form := view.El("form.action.scan",
		view.Controls(submit(scanBlip.Label).Class("primary"), view.Button("No", "aim=&range=")),
		view.Fold("Use real cards", view.Controls(cards.Field(p.r.Book, ""), contactRoll, submit("Scan with these"))),
	)
	return form.Set("data-set", eventlog.Do(scanBlip.Name, "unit", unit.ID, "blip", marker.ID, "sight", "yes"))
}

func (p page) fireTask() *view.Node {
	task := eventlog.Task("The enemy fires")
	for _, mech := range p.all(enemy) {
		box := view.El("div.orders", view.El("h3", p.linked(mech), " ", view.El("small", skills(mech)))).Set("data-key", mech.ID)
		if task.Add(box); mech.acts > 0 {
			box.Add(view.Facts("Stance", names.Label(mech.Stance), "Target", mech.Target), view.El("p", view.Link(tacticsGrid, mech.Order), view.Mark("house")))
			continue
		}
		fields := view.El("div.fields", eventlog.Box("Its heat", "number", "heat", mech.Heat, "min", 0))
		for _, unit := range p.all(ownUnit) {
			if !p.Mapped {
				fields.Add(eventlog.Box("Range to "+unit.String(), "number", "range."+unit.logID(), "", "min", 0))
			}
		}
		box.Add(view.Action(giveOrders.Label, eventlog.Do(giveOrders.Name, "enemy", mech.ID), fields, eventlog.OwnDice("Your stance roll")))
	}
	return task.Add(view.El("p", "Resolve every attack and then heat, as usual."), p.next(len(p.waiting(enemy, 1)) == 0))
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
	return strings.Join(parts, ", ")
}

func (p page) pieceList() *view.Node {
	list := view.El("ul.piece-list")
	for _, piece := range p.Pieces {
		item := view.El("li", view.El("span.token.token-"+piece.Kind, piece.ID).Set("aria-hidden", "true"), " ", view.El("span", p.linked(piece), " ", view.El("small", p.about(piece))))
		if p.Mapped && p.Phase == moving {
			item.Add(pressable("Move", "pick="+piece.ID, p.inHand() == piece).Class("quiet").Set("aria-label", "Move "+piece.String()))
		}
		if piece.Kind != blip {
			item.Add(eventlog.Button("Destroy", removePiece.Name, "piece", piece.ID).Class("quiet").Set("aria-label", "Destroy "+piece.String()))
		}
		list.Add(item.Set("data-key", piece.ID))
	}
	return list
}
