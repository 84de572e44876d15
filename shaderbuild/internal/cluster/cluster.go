// Package cluster shares batches between machines. They wait in asynq queues, one for each
// toolchain, and their reports come back as Redis keys that expire.
package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"

	"github.com/warren2d/warren/shaderbuild/internal/compile"
)

const (
	prefix       = "shaderbuild" + compile.Revision + ":"
	taskType     = prefix + "batch"
	reportPrefix = prefix + "report:"
	agentPrefix  = prefix + "agent:"
	alivePrefix  = prefix + "alive:"
	workPrefix   = prefix + "work:"
	buildPrefix  = prefix + "build:"

	// Retention is how long a report stays in Redis.
	Retention = 10 * time.Minute

	maxPayloadBytes = 2 * compile.MaxBatchBytes // leaves room for base64 and labels
	redisTimeout    = 3 * time.Second
)

// Redis's client would log on its own account; its errors are returned anyway.
func init() { logging.Disable() }

// Cluster is a connection to the Redis that builds and agents share.
type Cluster struct {
	redis     *redis.Client
	inspector *asynq.Inspector
	host      string
	name      string // of this process
}

// Open prepares a connection, and contacts nobody yet. No error from this package quotes the URL.
func Open(redisURL string) (*Cluster, error) {
	options, err := redis.ParseURL(redisURL)
	// An unescaped # or ? in a password would leave its start to be taken, and shown, as the port.
	u, _ := url.Parse(redisURL)
	if err != nil || strings.Contains(u.Fragment+u.RawQuery, "@") {
		return nil, errors.New("the Redis URL is not of the form redis[s]://[USER:PASSWORD@]HOST[:PORT][/DB], with the password percent-encoded")
	}
	for _, timeout := range []*time.Duration{&options.DialTimeout, &options.ReadTimeout, &options.WriteTimeout} {
		if *timeout == 0 {
			*timeout = redisTimeout
		}
	}
	options.MaxRetries, options.DialerRetries = -1, 1 // compiling here is quicker than trying again
	client := redis.NewClient(options)
	host, err := os.Hostname()
	if err != nil {
		return nil, err
	}
	return &Cluster{client, asynq.NewInspectorFromRedisClient(client), host, fmt.Sprintf("%s:%d", host, os.Getpid())}, nil
}

// Ping checks that Redis answers, and accepts the password.
func (c *Cluster) Ping(ctx context.Context) error {
	if err := c.redis.Ping(ctx).Err(); err != nil {
		return fmt.Errorf("connecting to Redis: %w", err)
	}
	return nil
}

// Close ends the connection.
func (c *Cluster) Close() error { return c.redis.Close() }

func queueFor(t compile.Toolchain) string { return prefix + t.String() }

// wantedChannel is what a build subscribes to for as long as it wants agents to compile a batch. Nothing
// is sent on it. A key could come back from Redis's disk, and outlive a build that was killed; a
// subscription ends with its connection.
func wantedChannel(queue, id string) string { return queue + "/" + id }

func (c *Cluster) store(ctx context.Context, key string, value any, lifetime time.Duration) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return c.redis.Set(ctx, key, data, lifetime).Err()
}

// fetch returns a value for each key: nil where it is missing or unreadable.
func fetch[T any](ctx context.Context, c *Cluster, keys []string) ([]*T, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	stored, err := c.redis.MGet(ctx, keys...).Result()
	values := make([]*T, len(stored))
	for i := range stored {
		text, ok := stored[i].(string)
		if ok && json.Unmarshal([]byte(text), &values[i]) != nil {
			values[i] = nil
		}
	}
	return values, err
}
