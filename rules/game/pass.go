package game

import (
	"cmp"
	"slices"
	"strconv"

	"loremaster/rules/battle"
	"loremaster/rules/eventlog"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// The controls that pass a game to the other player's phone.

var (
	passParam = tool.Param{
		Name: "pass", Label: "Pass", Type: tool.Flag, Hidden: true, Transient: true,
		Help: "Before the battle: shows the link and the QR code for the other player's phone.",
	}
	codeParam = tool.Param{
		Name: "code", Label: "QR code", Type: tool.Number, Min: 1, Max: eventlog.MaxEvents, Hidden: true, Transient: true,
		Help: "Which of a long game's QR codes is on show. The default is the last.",
	}
)

// passOn offers the code that opens a set-up on the other player's phone. It is drawn only once it is asked for.
func (g *Game) passOn() *view.Node {
	if !g.r.Flag(passParam.Name) {
		return view.Controls(toggle("Pass to the other phone", false, passParam.Name, "yes"))
	}
	share := battle.Share(g.r.Link()).Reveal(passParam.Name)
	return view.Group(view.Controls(toggle("Pass to the other phone", true, passParam.Name, "")), view.PageOnly(share))
}

// linkWithout is the game's link without some of the parameters that choose what is on show.
func (g *Game) linkWithout(params ...string) string {
	fork := g.r.Fork()
	for _, name := range params {
		fork.Set(name, "")
	}
	return fork.Link()
}

// passOn gives a battle's link and its QR code or, once it is too long for one, a run of codes that each carry it further.
func (f *fight) passOn() *view.Node {
	r := f.g.r
	var onShow []string
	for _, param := range r.Params() {
		if param.ViewOnly {
			onShow = append(onShow, param.Name)
		}
	}
	link := f.g.linkWithout(onShow...)
	parts := eventlog.Parts(r, f.events, onShow)
	if len(parts) < 2 {
		return battle.Share(link)
	}
	number := min(cmp.Or(r.Int(codeParam.Name), len(parts)), len(parts))
	step := func(label string, to int) *view.Node {
		return view.Button(label, tool.Query(codeParam.Name, strconv.Itoa(to))).Set("disabled", to < 1 || to > len(parts))
	}
	turnsEnded, _ := slices.BinarySearch(f.turnEnds, parts[number-1].From)
	return view.El("div.battle-share",
		view.El("p", view.Href(link, "This link"), " opens the game as it stands now on another phone, without your secrets. ",
			"Or scan these codes in order, from where that phone stopped."),
		view.Controls(
			step("Earlier", number-1),
			view.El("strong", "Code ", number, " of ", len(parts), ", from turn ", turnsEnded+1),
			step("Later", number+1),
		),
		view.QR(parts[number-1].Link).Set("data-key", number),
	)
}
