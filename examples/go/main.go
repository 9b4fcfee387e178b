// A backend for ranked games. It creates one, gives each player their own token, and hears who won.
// Generate the package spades first: see docs/clients.md.
package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"log"
	"net/http"
	"os"
	"slices"
	"time"

	"example/spades"
)

var service = connect(cmp.Or(os.Getenv("SPADES_URL"), "http://127.0.0.1:8000"), os.Getenv("API_KEY"))

func connect(url, apiKey string) *spades.APIClient {
	settings := spades.NewConfiguration()
	settings.Servers = spades.ServerConfigurations{{URL: url}}
	settings.HTTPClient = &http.Client{Timeout: 10 * time.Second}
	settings.AddDefaultHeader("Authorization", "Bearer "+apiKey)
	return spades.NewAPIClient(settings)
}

func main() {
	secret, err := parseSecret(os.Getenv("WEBHOOK_SECRET"))
	if err != nil {
		log.Fatal(err)
	}
	http.HandleFunc("PUT /matches/{match}", createGame)
	http.HandleFunc("GET /games/{game}/token", giveToken)
	http.HandleFunc("POST /webhooks", func(w http.ResponseWriter, r *http.Request) { hear(secret, w, r) })
	server := http.Server{Addr: cmp.Or(os.Getenv("ADDRESS"), "127.0.0.1:8001"), ReadTimeout: 10 * time.Second}
	log.Fatal(server.ListenAndServe())
}

// createGame is for your matchmaker, which sends the ids of four users in seat order.
func createGame(w http.ResponseWriter, r *http.Request) {
	var users []string
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 4096)).Decode(&users); err != nil || len(users) != 4 {
		http.Error(w, "Send a JSON list of four users' ids.", http.StatusBadRequest)
		return
	}
	var request spades.CreateGameRequest
	for _, user := range users {
		request.Seats = append(request.Seats, spades.SeatRequest{Kind: "human", ExternalId: &user})
	}
	request.SetAssistance(false)
	request.SetJoin("key_only")
	request.SetRematch(false)
	request.SetTurnSeconds(30)

	// With the match's id as the key, asking again after a failure gives the same game.
	created, _, err := service.GamesAPI.CreateGame(r.Context()).
		IdempotencyKey(r.PathValue("match")).CreateGameRequest(request).Execute()
	if err != nil {
		fail(w, err)
		return
	}
	answer(w, map[string]string{"game_id": created.Game.Id})
}

// giveToken is for a player's app. The token is fetched each time, so the backend stores none.
func giveToken(w http.ResponseWriter, r *http.Request) {
	// Your own sign-in goes here. This header only stands in for it, and proves nothing.
	user := r.Header.Get("X-User")
	table, _, err := service.GamesAPI.GetTable(r.Context(), r.PathValue("game")).Execute()
	if err != nil {
		fail(w, err)
		return
	}
	seat := slices.IndexFunc(table.Seats, func(each spades.Seat) bool { return user != "" && each.GetExternalId() == user })
	if seat < 0 {
		http.Error(w, "You have no seat in this game.", http.StatusForbidden)
		return
	}
	issued, _, err := service.LobbyAPI.GetToken(r.Context(), table.Id, int32(seat)).Execute()
	if err != nil {
		fail(w, err)
		return
	}
	answer(w, map[string]string{"token": issued.Token})
}

func answer(w http.ResponseWriter, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	json.NewEncoder(w).Encode(body)
}

// fail passes on the service's reason, if it gave one.
func fail(w http.ResponseWriter, err error) {
	var refusal *spades.GenericOpenAPIError
	if errors.As(err, &refusal) {
		if problem, isProblem := refusal.Model().(spades.Problem); isProblem {
			http.Error(w, problem.Code+": "+problem.Detail, int(problem.Status))
			return
		}
	}
	log.Print(err)
	http.Error(w, "The Spades service did not answer. Ask again.", http.StatusBadGateway)
}
