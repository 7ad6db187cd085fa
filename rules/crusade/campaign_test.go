package crusade_test

import (
	"strings"
	"testing"

	"loremaster/rules/crusade"
	"loremaster/rules/tool"
)

func newCampaign(t *testing.T) *player { return begin(t, "campaign?do=start&do.name=War") }

func (p *player) campaign() *crusade.Campaign { return p.answer.Result.(*crusade.Campaign) }

// file returns a roster's save file.
func (p *player) file() string { return p.export("save") }

func (p *player) read(files ...string) *player {
	p.Helper()
	for _, file := range files {
		p.ask(p.answer.Link + "&" + tool.Query("roster", file))
	}
	return p
}

func (p *player) readAs(as, file string) *player {
	p.Helper()
	p.ask(p.answer.Link + "&" + tool.Query("roster", file, "do.as", as))
	return p
}

func (p *player) refusesFile(file, why string) {
	p.Helper()
	_, err := p.engine.AskLink(p.answer.Link + "&" + tool.Query("roster", file))
	if err == nil || !strings.Contains(err.Error(), why) {
		p.Errorf("got %v, want a refusal that says %q", err, why)
	}
}

func (p *player) playerNames() (names []string) {
	for _, each := range p.campaign().Players {
		names = append(names, each.Name)
	}
	return names
}

func (p *player) flags() (texts []string) {
	for _, flag := range p.campaign().Flags {
		texts = append(texts, flag.Text)
	}
	return texts
}

// latest returns what the last action is said to have done.
func (p *player) latest() string {
	var lines []string
	for _, step := range p.answer.Steps {
		lines = append(lines, step.Text)
	}
	return strings.Join(lines, ". ")
}

func TestTheCampaignFlagsWhatNoRosterCanSee(t *testing.T) {
	ann := newRoster(t, "epic-hero").do("gain-relic relic=Orb how=traded bearer=1", "planets held=bullenau", "battle", "debrief")
	bo := newRoster(t).do("rename name=Swarm player=Bo team=Coalition", "add name=Big datasheet=UNIT1 points=1 keywords=epic-hero",
		"gain-relic relic=orb how=traded bearer=1", "battle result=lost", "debrief")
	master := newCampaign(t).do("planet planet=Bullenau team=Coalition").read(bo.file(), ann.file(), ann.file())
	master.expect("teams", asJSON(master.campaign().Teams),
		`[{"name":"Coalition","planets":1,"record":{"won":0,"drawn":0,"lost":1}},`+
			`{"name":"Pact","planets":0,"record":{"won":1,"drawn":0,"lost":0}}]`)
	master.expect("flags", master.flags(), []string{
		"The relic Orb was used by more than one player in round 1: Ann, Bo",
		"The relic Orb is in more than one roster: Ann, Bo",
		"The Epic Hero Unit1 has fought for Pact and Coalition: Ann, Bo",
		"The Epic Hero Unit1 fought 2 Warzone or Story battles in round 1: Ann, Bo",
		"A roster counts on Bullenau, which its team does not hold: Ann",
	})
	master.refusesFile(newRoster(t).file(), "older than")
	master.refusesFile(newRoster(t).do("rename name=Other player=ann").file(), "already plays Host")
	master.expect("without Bo", master.do("remove player=bo", "team player=Ann team=Coalition").flags(), "[]")
}

func TestAnOlderFileOfTheSameRoundIsRefused(t *testing.T) {
	ann := newRoster(t, "character").do("battle", "debrief")
	before := ann.file()
	after := ann.do("gain-relic relic=Orb how=claimed").file()
	bo := begin(t, "roster?do=start&do.name=Swarm&do.player=Bo").do("gain-relic relic=Orb how=traded").file()

	master := newCampaign(t).read(bo, before, after)
	master.expect("the newer file", master.latest(), "Ann is brought up to date with Host, as of round 1")
	master.refusesFile(before, "older than the one read for Ann")
	master.expect("the same file", master.read(after).latest(), "Ann is already up to date with Host, as of round 1")
	master.expect("flags", master.flags(), "[The relic Orb is in more than one roster: Ann, Bo]")
	master.expect("when overruled", master.readAs("replacement", before).flags(), "[]")
	master.expect("and on again", len(master.read(after).flags()), 1)
}

func TestACorrectedFileIsNewerThoughItHasFewerBattles(t *testing.T) {
	ann := newRoster(t, "infantry").do("battle", "debrief", "round")
	master := newCampaign(t).read(ann.file())
	ann.do("remove-battle battle=1", "correct round=1 reason=slip", "rename name=Legion player=Ann team=Coalition")
	master.read(ann.file())
	master.expect("Ann", asJSON(master.campaign().Players[0]),
		`{"name":"Ann","force":"Legion","team":"Coalition","round":1,"record":{"won":0,"drawn":0,"lost":0},"crusade_points":0}`)
	master.do("team player=Ann").read(ann.do("round").file())
	master.expect("the campaign master's word", master.campaign().Players[0].Team, "")
}

func TestAForkWaitsForTheCampaignMaster(t *testing.T) {
	ann := newRoster(t, "infantry").do("battle", "debrief", "round")
	master := newCampaign(t).read(ann.file())
	fork := ann.do("undo", "battle result=lost", "debrief").file()
	master.refusesFile(fork, "part ways after entry 4")
	renamedFork := ann.do("rename name=Host player=Anne").file()
	master.refusesFile(renamedFork, "the one read for Ann part ways")

	master.engine.Forgiving = true
	page := master.read(renamedFork).page()
	for _, offer := range []string{"Read it as a replacement", "Add Anne as another player"} {
		master.expect(offer, strings.Contains(page, offer), true)
	}
	master.expect("as another", master.readAs("new-player", renamedFork).playerNames(), "[Ann Anne]")
	master.do("undo").readAs("replacement", renamedFork).read(ann.do("round").file())
	master.expect("as a replacement", asJSON(master.campaign().Players), `[{"name":"Anne","force":"Host","team":"Pact","round":2,`+
		`"record":{"won":1,"drawn":0,"lost":1},"crusade_points":0}]`)
}

func TestARenamedPlayerIsCountedOnce(t *testing.T) {
	ann := newRoster(t).do("gain-relic relic=Orb how=traded")
	asAnn := ann.file()
	master := newCampaign(t).read(asAnn).do("team player=Ann team=Coalition")
	master.read(ann.do("rename name=Legion player=Anne team=Pact").file())
	master.expect("the news", master.latest(), "Ann is now called Anne. Anne is brought up to date with Legion, as of round 1")
	master.expect("players and flags", []any{master.playerNames(), master.flags()}, "[[Anne] []]")
	master.expect("the team", master.campaign().Players[0].Team, "Coalition")
	master.refusesFile(asAnn, "older than the one read for Anne")
}

func TestRostersWithDifferentSeedsAreDifferentRosters(t *testing.T) {
	first := begin(t, "roster?seed=one&do=start&do.name=Host")
	second := begin(t, "roster?seed=two&do=start&do.name=Host")
	master := newCampaign(t).read(first.file())
	master.refusesFile(second.file(), "does not continue")
	master.expect("once named", master.read(second.do("rename name=Host player=Bo").file()).playerNames(), "[Host Bo]")
}

func TestSavedCampaignsKnowTheirRosters(t *testing.T) {
	for _, format := range []string{"format-1", "format-2"} {
		master := begin(t, "campaign?"+tool.Query("save", fixture(t, format+".campaign.txt")))
		ann := begin(t, "roster?"+tool.Query("save", fixture(t, format+".roster.txt")))
		newer := begin(t, ann.answer.Link).do("rename name=Host player=Anne")
		for len(ann.roster().Relics) < 2 {
			ann.do("undo")
		}
		master.refusesFile(ann.file(), "older than")
		master.expect(format, master.read(newer.file()).playerNames(), "[Anne Bo]")
	}
}

func TestAClaimOnAPlanetThatNobodyHoldsIsFlagged(t *testing.T) {
	const flagged = "[A roster counts on Bullenau, which its team does not hold: Ann]"
	ann := newRoster(t).do("planets held=bullenau")
	master := newCampaign(t).read(ann.file())
	master.expect("never marked", master.flags(), flagged)
	master.expect("marked None, with no team", master.do("planet planet=Bullenau", "team player=Ann").flags(), flagged)
	master.expect("a roster a round ahead", master.read(ann.do("round").file()).flags(), flagged)
	master.expect("held", master.do("planet planet=Bullenau team=Pact", "team player=Ann team=Pact").flags(), "[]")
}

func TestAddingAListedPlanetLeavesItsHolder(t *testing.T) {
	master := newCampaign(t).do("planet planet=Preclassa team=Pact", "planet planet=Ork new=yes")
	master.refuses("planet planet=preclassa new=yes", "Preclassa is listed already")
	master.expect("the form", strings.Contains(master.page(), "do.new=yes"), true)
}
