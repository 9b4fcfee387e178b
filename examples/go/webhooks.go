package main

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"example/spades"
)

// hear gets each message at least once, and in any order, so what it does must be harmless to repeat.
func hear(secret []byte, w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, 1<<20))
	if err != nil || !isSigned(secret, r.Header, body) {
		http.Error(w, "The signature is wrong, or too old.", http.StatusUnauthorized)
		return
	}
	var message spades.Webhook
	if err := json.Unmarshal(body, &message); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	if result := message.Data.Result; message.Type == "game_finished" && result.Reason != "aborted" {
		// Your ratings go here, stored once for each game.
		for _, player := range result.Players {
			fmt.Printf("%s: %q came in place %d\n", message.Data.GameId, player.GetExternalId(), player.GetPlace())
		}
	}
	w.WriteHeader(http.StatusNoContent)
}

// isSigned makes the check of the Standard Webhooks specification.
func isSigned(secret []byte, header http.Header, body []byte) bool {
	sent, err := strconv.ParseInt(header.Get("Webhook-Timestamp"), 10, 64)
	if err != nil || time.Since(time.Unix(sent, 0)).Abs() > 5*time.Minute {
		return false
	}
	mac := hmac.New(sha256.New, secret)
	fmt.Fprintf(mac, "%s.%d.%s", header.Get("Webhook-Id"), sent, body)
	expected := []byte("v1," + base64.StdEncoding.EncodeToString(mac.Sum(nil)))
	// There are several while a secret is being changed.
	return slices.ContainsFunc(strings.Fields(header.Get("Webhook-Signature")), func(signature string) bool {
		return hmac.Equal([]byte(signature), expected)
	})
}

func parseSecret(text string) ([]byte, error) {
	secret, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.TrimPrefix(text, "whsec_"), "="))
	if err != nil || len(secret) == 0 {
		return nil, errors.New("set WEBHOOK_SECRET to the service's secret: whsec_ and then base64")
	}
	return secret, nil
}
