package crusade

import (
	"cmp"
	"slices"
	"strconv"

	"loremaster/rules/eventlog"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

type campaignPage struct {
	*Campaign
	r      *tool.Run
	events []eventlog.Event
}

func (p campaignPage) screen() *view.Node {
	if p.Round == 0 {
		return view.El("div.tracker", view.Headline("A new campaign"), campaignLog.Form(p.r.Book, startCampaign.Name, nil))
	}
	advice := view.El("p", "Each player exports a file from their ", view.Href(tool.Address(RosterTool.Name, ""), "roster"),
		". A player's newer file takes the place of their last.")
	files := view.Input("Roster files", "file", rosterParam.Name, "", "multiple", true)
	return view.El("div.tracker",
		p.standings(),
		p.refusedFileTask(),
		eventlog.Task("Read the rosters", advice, view.Controls(files)),
		p.planetPanel(),
		p.teamPanel(),
		p.History.Recent(p.r),
		view.Controls(
			eventlog.Button("Start round "+strconv.Itoa(p.Round+1), nextCampaignRound.Name),
			view.Copy("Copy Markdown", "markdown"),
			view.Copy("Copy BBCode", "bbcode"),
		),
		p.History.Latest(p.r, p.events),
	)
}

// refusedFileTask lets the campaign master read a file after all, if the one just given was older or had forked.
func (p campaignPage) refusedFileTask() *view.Node {
	text := p.r.Text(rosterParam.Name)
	file, err := p.openRoster(text)
	if err != nil {
		return nil
	}
	owner, kin := p.owner(file)
	if owner == nil || kin == newer {
		return nil
	}
	readAs := func(label, as string) *view.Node {
		return view.Button(label, eventlog.Do(readRoster.Name, "as", as)+"&"+tool.Query(rosterParam.Name, text))
	}
	buttons := view.Controls(readAs("Read it as a replacement", asReplacement))
	if name := file.roster.playerName(); p.player(name) == nil {
		buttons.Add(readAs("Add "+name+" as another player", asNewPlayer))
	}
	return eventlog.Task("Which file is right?",
		standingLine("Read before", owner.Name, owner.Round, owner.Record),
		standingLine("Not read", file.roster.playerName(), file.roster.Round, file.roster.Record),
		buttons,
	)
}

func standingLine(which, player string, round int, record Record) *view.Node {
	return view.El("p", view.El("strong", which, ":"), " ", player, " in round ", round, ", ", recordHeading, " ", record)
}

func (p campaignPage) standings() *view.Node {
	if p.Round == 0 {
		return eventlog.Unstarted("do.name=Summer")
	}
	standings := view.Group(view.Headline(p.Title, ", round ", p.Round))
	for _, flag := range p.Flags {
		standings.Add(notice(flag))
	}
	var teams, players, planets []*view.Node
	for _, team := range p.Teams {
		teams = append(teams, view.Row(team.Name, team.Planets, view.El("td.number", team.Record)))
	}
	for _, player := range p.Players {
		players = append(players, p.playerRow(player))
	}
	for _, planet := range p.Planets {
		planets = append(planets, view.Row(planet.Name, cmp.Or(planet.Team, "Nobody")))
	}
	return standings.Add(
		tableIfAny(teams, "Team", "Planets", recordHeading),
		tableIfAny(players, "Player", "Crusade points", recordHeading),
		tableIfAny(planets, "Planet", "Held by"),
	)
}

func tableIfAny(rows []*view.Node, headings ...string) *view.Node {
	if len(rows) == 0 {
		return nil
	}
	return view.Table(headings, rows...)
}

func (p campaignPage) playerRow(player *Player) *view.Node {
	about := joined(", ", player.Force, player.Team)
	if player.Round != p.Round {
		about += ", as of round " + strconv.Itoa(player.Round)
	}
	who := view.Group(view.El("strong", player.Name), " ", view.El("small", about))
	return view.Row(who, player.CrusadePoints, view.El("td.number", player.Record))
}

// teamButtons moves one planet or player between the teams in a tap.
func (p campaignPage) teamButtons(action, field, name, present string) *view.Node {
	var known []string
	for _, team := range p.Teams {
		known = append(known, team.Name)
	}
	row := view.Controls(view.El("strong", name)).Class("holder").Set("role", "group", "aria-label", name)
	for _, team := range teamChoices(p.r.Book, known...) {
		move := eventlog.Button(team.Label, action, field, name, "team", team.Value)
		row.Add(move.Set("aria-pressed", strconv.FormatBool(same(team.Value, present))))
	}
	return row
}

func (p campaignPage) planetPanel() *view.Node {
	var planets []*Planet
	for _, listed := range chartChoices(p.r.Book, planetChart) {
		planets = append(planets, cmp.Or(p.planet(listed.Label), &Planet{Name: listed.Label}))
	}
	for _, planet := range p.Planets {
		if !slices.Contains(planets, planet) {
			planets = append(planets, planet)
		}
	}
	panel := eventlog.Panel("Who holds each planet")
	for _, planet := range planets {
		panel.Add(p.teamButtons(holdPlanet.Name, "planet", planet.Name, planet.Team))
	}
	holder := eventlog.Menu("Held by", "team", "", teamChoices(p.r.Book))
	return panel.Add(campaignLog.Form(p.r.Book, holdPlanet.Name, []any{newPlanetField.Name, "yes"}, holder))
}

func (p campaignPage) teamPanel() *view.Node {
	if len(p.Players) == 0 {
		return nil
	}
	panel := eventlog.Panel("Teams")
	for _, player := range p.Players {
		remove := eventlog.Button(removePlayer.Label, removePlayer.Name, playerField.Name, player.Name).Class("quiet")
		panel.Add(p.teamButtons(assignTeam.Name, playerField.Name, player.Name, player.Team).Add(remove))
	}
	return panel
}
