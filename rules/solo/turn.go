package solo

import (
	"fmt"
	"slices"
	"strconv"

	"loremaster/rules/dice"
	"loremaster/rules/eventlog"
	"loremaster/rules/tool"
)

const (
	turnRule = "solo-turn"
	moveRule = "solo-blip-movement"
)

func (g *Game) insistPlaying() {
	tool.Insist(g.Phase != over, "", "the game is over; undo its end to play on")
}

func (g *Game) insistBlipsMoved() {
	g.insistPlaying()
	tool.Insist(len(g.waiting(blip, 1)) == 0, turnRule, "move the blips first")
}

// initiative is a turn's two Initiative rolls.
type initiative struct{ Own, Enemy int }

// turnStarted is the event of a phase that starts a turn.
type turnStarted struct {
	Initiative initiative
	Cooled     []sheetChanged // the end of the last turn, on each sheet that is in use
}

// rollInitiative rolls for the player and the enemy, again on a tie.
func rollInitiative(r *tool.Run, turn int) initiative {
	for try := 1; ; try++ {
		path := fmt.Sprintf("turn/%d/initiative/%d/", turn, try)
		rolled := initiative{
			Own:   r.Roll(path+"own", dice.TwoD6).Total,
			Enemy: r.Roll(path+"enemy", dice.TwoD6).Total,
		}
		if rolled.Own != rolled.Enemy {
			return rolled
		}
	}
}

func (i initiative) words() string {
	winner := "you win"
	if i.Enemy > i.Own {
		winner = "the enemy wins"
	}
	return fmt.Sprintf("Initiative, before modifiers: %d against %d, so %s", i.Own, i.Enemy, winner)
}

func (g *Game) newTurn(rolled initiative) {
	g.Turn++
	g.Phase = moving
	g.initiative = rolled
	for _, p := range g.Pieces {
		p.acts = 0
		p.move = ""
		p.from = 0
	}
	g.History.Group = "Turn " + strconv.Itoa(g.Turn)
	g.History.Add(turnRule, "%s", rolled.words())
}

var nextPhase = action{
	Name: "next", Code: 'N',
	Decide: func(g *Game, in eventlog.Input) ([]any, error) {
		g.insistBlipsMoved()
		if g.following() == moving {
			return eventlog.Values(turnStarted{Initiative: rollInitiative(in.Run, g.Turn+1), Cooled: g.cool(in)}), nil
		}
		return nil, nil
	},
	Apply: func(g *Game, e eventlog.Event) {
		if g.following() == moving {
			started := eventlog.Read[turnStarted](e)
			for _, cooled := range started.Cooled {
				g.replay(e, g.inPlay(e, cooled.Enemy, enemy), cooled.Events, nil)
			}
			g.Pieces = slices.DeleteFunc(g.Pieces, func(p *Piece) bool { return p.Destroyed })
			g.newTurn(started.Initiative)
			return
		}
		g.Phase = g.following()
		g.History.Add(turnRule, "On to %s", phaseNames[g.Phase])
	},
}

// following is the next phase in which there is anything to do.
func (g *Game) following() string {
	switch {
	case g.Phase == moving && len(g.all(blip)) > 0:
		return scanning
	case g.Phase != firing && len(g.all(enemy)) > 0:
		return firing
	}
	return moving
}

var addNote = action{
	Name: "note", Label: "Note it", Code: 'T',
	Fields: []tool.Param{{Name: "text", Label: "A note for the report", Required: true}},
	Apply: func(g *Game, e eventlog.Event) {
		g.History.Add("", "Note: %s", eventlog.Read[noteAdded](e).Text)
	},
}

type noteAdded struct{ Text string }

var endGame = action{
	Name: "end", Label: "End the game", Code: 'E',
	Fields: []tool.Param{
		{Name: "result", Label: "Result", Type: tool.Choice, Choices: tool.Choices("won", "drawn", "lost"), Default: "won"},
	},
	Decide: func(g *Game, in eventlog.Input) ([]any, error) {
		g.insistPlaying()
		return eventlog.Values(gameEnded{Result: in.Text("result")}), nil
	},
	Apply: func(g *Game, e eventlog.Event) {
		g.Phase = over
		g.Ending = eventlog.Read[gameEnded](e).Result
		g.History.Add("solo-mission", "The mission is %s", g.Ending)
	},
}

type gameEnded struct{ Result string }
