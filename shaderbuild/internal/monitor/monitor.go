// Package monitor serves a page of a cluster's agents, queues, throughput and failures.
package monitor

import (
	_ "embed"
	"html/template"
	"io"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/warren2d/warren/shaderbuild/internal/cluster"
)

//go:embed page.html
var pageHTML string

//go:embed refresh.js
var refreshJS string

var pageTemplate = template.Must(template.New("page").Funcs(template.FuncMap{
	"clock":   func(t time.Time) string { return t.Local().Format("15:04:05") },
	"percent": func(share float64) int { return int(100*share + 0.5) },
}).Parse(pageHTML))

// Handler serves the page, which changes nothing.
func Handler(c *cluster.Cluster) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /refresh.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
		_, _ = io.WriteString(w, refreshJS) // fails only if the browser has left
	})
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		if rebound(r) {
			http.Error(w, "open this page as localhost, or by its address", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'self'; connect-src 'self'")
		w.Header().Set("Cache-Control", "no-store")
		snapshot, err := c.Snapshot(r.Context())
		page := summarize(snapshot, time.Now())
		page.Err = err
		if err != nil {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		_ = pageTemplate.Execute(w, page) // fails only if the browser has left
	})
	return mux
}

// rebound reports whether a request reached loopback under another site's name. That site could
// otherwise read the page, and the source that compilers quote in it.
func rebound(r *http.Request) bool {
	local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	host := (&url.URL{Host: r.Host}).Hostname()
	return local != nil && local.IP.IsLoopback() && host != "localhost" && net.ParseIP(host) == nil
}
