package battle

import (
	"loremaster/rules/eventlog"
	"loremaster/rules/tool"
)

// checkBanking says why the side cannot use its bank now, or is nil.
func (s *State) checkBanking(in eventlog.Input) error {
	c, side := s.openContest(in.Run), sideOf(in)
	winner, _ := c.automatic()
	switch {
	case c[side].Granted(bankingRule).First() == nil:
		return tool.Forbid(bankingRule, "%s cannot bank the Initiative", s.names[side])
	case winner != nobody || s.now().throws != nil:
		return tool.Forbid(bankingRule, "the bank is for a turn that would be rolled, and before the dice")
	}
	return nil
}

type initiativeConceded struct {
	Side  int
	Banks bool // this concession earns a banked win
}

func decideConcede(s *State, in eventlog.Input) ([]any, error) {
	if err := s.checkBanking(in); err != nil {
		return nil, err
	}
	army := &s.armies[sideOf(in)]
	if army.banked >= in.Run.Whole(bankingRule, "most") {
		return nil, tool.Forbid(bankingRule, "the bank is full")
	}
	banks := army.conceded+1 >= in.Run.Whole(bankingRule, "concessions")
	return eventlog.Values(initiativeConceded{Side: in.Int("side"), Banks: banks}), nil
}

func applyConcede(s *State, e eventlog.Event) {
	conceded := eventlog.Read[initiativeConceded](e)
	side := sideIn(e, conceded.Side)
	s.settleUnrolled(e, winFor(1-side))
	army := &s.armies[side]
	if !conceded.Banks {
		army.conceded++
		s.Add(bankingRule, "%s concedes the Initiative.", s.names[side])
		return
	}
	army.conceded = 0
	army.banked++
	s.Add(bankingRule, "%s concedes the Initiative, and banks a win.", s.names[side])
}

func decideWithdraw(s *State, in eventlog.Input) ([]any, error) {
	if err := s.checkBanking(in); err != nil {
		return nil, err
	}
	if s.armies[sideOf(in)].banked == 0 {
		return nil, tool.Forbid(bankingRule, "the bank is empty")
	}
	return eventlog.Values(sideActed{Side: in.Int("side")}), nil
}

func applyWithdraw(s *State, e eventlog.Event) {
	side := sideIn(e, eventlog.Read[sideActed](e).Side)
	e.Expect(s.armies[side].banked > 0, "it spends from an empty bank")
	s.settleUnrolled(e, winFor(side))
	s.armies[side].banked--
	s.Add(bankingRule, "%s takes the Initiative with a banked win.", s.names[side])
}
