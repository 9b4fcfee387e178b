// See ../scenario.py.
package main

import (
	"context"
	"fmt"
	"net/http"
	"os"

	"example/spades"
)

type (
	request = spades.CreateGameRequest
	table   = spades.GameTable
)

var switches = []struct {
	name string
	set  func(*request, bool)
	read func(table) bool
}{
	{"assistance", (*request).SetAssistance, func(t table) bool { return t.Assistance }},
	{"auto_start", (*request).SetAutoStart, func(t table) bool { return t.AutoStart }},
	{"late_join", (*request).SetLateJoin, func(t table) bool { return t.LateJoin }},
	{"rematch", (*request).SetRematch, func(t table) bool { return t.Rematch }},
	{"signals", (*request).SetSignals, func(t table) bool { return t.Signals }},
	{"undo", (*request).SetUndo, func(t table) bool { return t.Undo }},
	{"nil_allowed", func(r *request, on bool) { r.Rules.SetNilAllowed(on) }, func(t table) bool { return t.Rules.NilAllowed }},
	{"ten_for_200", func(r *request, on bool) { r.Rules.SetTenFor200(on) }, func(t table) bool { return t.Rules.TenFor200 }},
	{"cap_team_bid", func(r *request, on bool) { r.Rules.SetCapTeamBid(on) }, func(t table) bool { return t.Rules.CapTeamBid }},
}

func ok[T any](answer *T, _ *http.Response, err error) *T {
	if err != nil {
		panic(err)
	}
	return answer
}

func show[T any](value *T) string {
	if value == nil {
		return "absent"
	}
	return fmt.Sprint(*value)
}

func number(value int32) spades.NullableInt32 { return *spades.NewNullableInt32(&value) }

func seatIn(game *spades.CreatedGame) context.Context {
	return context.WithValue(context.Background(), spades.ContextAccessToken, game.Players[0].Token)
}

func main() {
	settings := spades.NewConfiguration()
	settings.Servers = spades.ServerConfigurations{{URL: os.Args[1]}}
	api := spades.NewAPIClient(settings)
	create := func(body request) *spades.CreatedGame {
		return ok(api.GamesAPI.CreateGame(context.Background()).CreateGameRequest(body).Execute())
	}

	fmt.Println("empty create:", create(request{}).Game.Status)
	rules := create(request{Rules: &spades.RulesRequest{Preset: spades.PtrString("jokers"), TargetScore: number(300)}}).Game.Rules
	fmt.Printf("jokers to 300: target %d, nil %t, ten for 200 %t, least bid %d\n",
		rules.TargetScore, rules.NilAllowed, rules.TenFor200, rules.MinTeamBid)
	for _, each := range switches {
		var shown []any
		for _, on := range []*bool{nil, spades.PtrBool(true), spades.PtrBool(false)} {
			body := request{Rules: &spades.RulesRequest{}}
			if on != nil {
				each.set(&body, *on)
			}
			shown = append(shown, each.read(create(body).Game))
		}
		fmt.Printf("%s left out, on, off: %s", each.name, fmt.Sprintln(shown...))
	}
	fmt.Println("a grace of 0:", create(request{GraceSeconds: number(0)}).Game.GraceSeconds)

	always := spades.PtrString("always")
	blind := create(request{Rules: &spades.RulesRequest{BlindBid: always, BlindNil: always}})
	fmt.Printf("before a bid: bid %s, deadline %s\n", show(blind.Game.Seats[0].Bid.Get()), show(blind.Game.TurnDeadline.Get()))
	seat := ok(api.PlayAPI.DecideBlindBid(seatIn(blind), blind.Game.Id).
		BlindBidRequest(spades.BlindBidRequest{Bid: number(0)}).Execute()).Seats[0]
	fmt.Printf("a blind bid of 0: bid %s, blind nil %s\n", show(seat.Bid.Get()), show(seat.BlindNil.Get()))

	created := create(request{Rules: &spades.RulesRequest{MaxHands: number(1)}})
	me, id := seatIn(created), created.Game.Id
	_, _, err := api.PlayAPI.MakeBid(me, id).BidRequest(spades.BidRequest{Bid: 14}).Execute()
	problem := err.(*spades.GenericOpenAPIError).Model().(spades.Problem)
	fmt.Println("a bid of 14:", problem.Status, problem.Code, problem.Errors[0].Field)

	view, cards := ok(api.PlayAPI.MakeBid(me, id).BidRequest(spades.BidRequest{Bid: 3}).Execute()), 0
	for ; view.HasTurn(); view = ok(api.LiveAPI.GetView(me, id).Wait(5).Execute()) {
		if view.GetTurn() == view.Seat {
			ok(api.PlayAPI.PlayCard(me, id).PlayRequest(spades.PlayRequest{Card: view.LegalCards[0]}).Execute())
			cards++
		}
	}
	fmt.Printf("a whole hand: %d cards, %s\n", cards, view.Status)
	events := ok(api.LiveAPI.ListEvents(me, id).Execute()).Events
	fmt.Println("last event:", events[len(events)-1].Type)
}
