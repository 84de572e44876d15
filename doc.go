// Package warren draws 2D scenes fast. It is PixiJS's batching pipeline on OpenGL and WebGPU,
// recorded in parallel, and built on one rule: a frame costs what is seen and changed.
//
// A game builds a tree from package scene, and most hand it to package app, which owns the window
// and the loop. This package is the Renderer beneath: use it directly to draw with no window, in a
// window of your own, or inside another program's OpenGL loop.
//
// Each Render runs the same stages:
//
//  1. Prepare calls per-frame callbacks, sorts, and culls whole subtrees against views and masks.
//  2. Record packs what changed near a view, and rebuilds those spans of the draw order, on workers.
//  3. Upload queues the ranges that are dirty.
//  4. Execute queues the batches' draws, through a frame graph.
//
// A driver thread runs the queue while the game updates the next frame.
package warren
