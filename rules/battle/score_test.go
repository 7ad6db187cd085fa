package battle_test

import "testing"

const sides = "force=wolf&enemy=falcon&"

// The figures are those of the manual's table: 2 for each unit out and 1 for each kill, against 3 and 2.
func TestTheTrackerGivesTheScore(t *testing.T) {
	begin(t, sides+"role=defender&scenario=breakthrough&units=5&enemy.units=5&panel=report").
		play("loss side=1", "loss side=1", "loss side=2 fate=crippled", "loss side=2 fate=finished").
		play("loss side=2 fate=forced", "loss side=2 fate=left count=3").
		shows("Clan Wolf: 1 'Mech destroyed. (× 2)").
		has("verdict.points.attacker=8; verdict.points.defender=5").shows("Clan Jade Falcon wins a marginal victory")
}

func TestASideWithOnlyAFlankerLeftLoses(t *testing.T) {
	begin(t, sides+"units=2&enemy.units=2&abilities=off-map").
		play("orders side=1 unit=Adder exit=0101 entry=0909 distance=9 mp=9").has("verdict.winner=undecided").
		play("loss side=1").shows("Clan Jade Falcon wins").shows("count as having retreated")
}

func TestTheTrackerAsksAboutTheTarget(t *testing.T) {
	g := begin(t, sides+"role=attacker&scenario=extraction&units=2&enemy.units=2").
		play("loss side=1 fate=left count=2").has("verdict=none").shows("carry the target out?")
	g.play("answer choice=2", "answer choice=1").has("verdict.winner=attacker")
	g.play("undo", "answer choice=2").has("verdict.winner=defender").refuses("answer choice=1", "nothing is being asked")
}

func TestTheTrackerAsksWhoDefends(t *testing.T) {
	const game = sides + "scenario=hold-the-line&units=2&enemy.units=4"
	begin(t, game).play("loss side=2 count=2").has("verdict=none").shows("Who defends?").shows(`data-set="role=defender">Clan Wolf`)
	begin(t, game+"&role=defender").play("loss side=2").has("verdict.winner=undecided").play("loss side=2").shows("Clan Wolf wins")
}

func TestTheTrackerAsksWhichCandidateMadeAKill(t *testing.T) {
	begin(t, sides+"role=attacker&scenario=trial-of-position&units=2&enemy.units=6").
		play("loss side=2", "answer choice=2", "loss side=2").shows("Who defeated").play("answer choice=2", "loss side=1 count=2").
		has("verdict.winner=split; verdict.candidates.1.kills=0; verdict.candidates.2.rank=Star Commander")
}

func TestACrippledMechThatIsLostCountsOnce(t *testing.T) {
	g := begin(t, sides+"role=attacker&scenario=breakthrough&units=3&enemy.units=3").
		play("loss side=1 fate=crippled", "loss side=1").shows("already crippled?")
	g.play("answer choice=1", "loss side=1 fate=left count=2").
		has("verdict.winner=attacker; verdict.points.attacker=4; verdict.points.defender=3")
	g.play("undo", "undo", "answer choice=2", "loss side=1 fate=left", "answer choice=2").
		has("verdict.winner=defender; verdict.points.attacker=2; verdict.points.defender=6")
}

func TestTheTrackerSaysWhenEveryAttackerIsOut(t *testing.T) {
	begin(t, sides+"role=attacker&scenario=breakthrough&units=3&enemy.units=3").
		play("loss side=1 fate=left count=3").shows("Clan Wolf wins a complete victory")
}
