// Package promise lets a goroutine in a browser wait for JavaScript.
package promise
