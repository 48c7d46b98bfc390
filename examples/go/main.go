// Usage: go run . [-rules RULES] [-time DURATION] [MOVE...]
//
// It counts from a position, then searches it until the time is up or Ctrl-C is pressed.
package main

/*
#cgo pkg-config: supertris
#include <stdlib.h>
#include <supertris/supertris.h>
*/
import "C"

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"os/signal"
	"runtime"
	"time"
	"unsafe"
)

// The last error belongs to a thread, so the goroutine that asks for it must stay on one.
func init() { runtime.LockOSThread() }

func lastError() error { return errors.New(C.GoString(C.supertris_last_error())) }

// text asks a function that writes as snprintf does for its length, and then for its text.
func text(write func(out *C.char, size C.size_t) C.size_t) string {
	buffer := make([]C.char, write(nil, 0)+1)
	write(&buffer[0], C.size_t(len(buffer)))
	return C.GoString(&buffer[0])
}

func push(board *C.supertris_board, move string) error {
	cMove := C.CString(move)
	defer C.free(unsafe.Pointer(cMove))
	if C.supertris_board_push(board, cMove) < 0 {
		return lastError()
	}
	return nil
}

// search runs until ctx is done, or the game is decided. The caller frees the result.
func search(ctx context.Context, board *C.supertris_board) (*C.supertris_result, error) {
	engine := C.supertris_engine_new(nil)
	defer C.supertris_engine_free(engine)
	options := C.supertris_options_new()
	defer C.supertris_options_free(options)
	stop := C.supertris_stop_new()
	if stop == nil {
		return nil, lastError()
	}
	if C.supertris_options_set_stop(options, stop) < 0 ||
		C.supertris_options_set_seconds(options, C.double(math.Inf(1))) < 0 ||
		C.supertris_options_set_lines(options, 3) < 0 {
		C.supertris_stop_free(stop)
		return nil, lastError()
	}

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		<-ctx.Done()
		C.supertris_stop_set(stop)
		C.supertris_stop_free(stop) // The search keeps the flag for as long as it needs it.
	}()

	var result *C.supertris_result
	if C.supertris_engine_search(engine, board, options, &result) < 0 {
		return nil, lastError()
	}
	return result, nil
}

func analyse(ctx context.Context, rules string, moves []string) error {
	cRules := C.CString(rules)
	defer C.free(unsafe.Pointer(cRules))
	board := C.supertris_board_new(nil, cRules)
	if board == nil {
		return lastError()
	}
	defer C.supertris_board_free(board)
	for _, move := range moves {
		if err := push(board, move); err != nil {
			return err
		}
	}
	fmt.Println("position:", text(func(out *C.char, size C.size_t) C.size_t {
		return C.supertris_board_position(board, out, size)
	}))

	var count C.uint64_t
	if C.supertris_perft(board, 4, &count) < 0 {
		return lastError()
	}
	fmt.Println("perft 4:", count)

	result, err := search(ctx, board)
	if err != nil {
		return err
	}
	defer C.supertris_result_free(result)
	fmt.Println("depth:", C.supertris_result_depth(result))
	for index := C.int(0); index < C.supertris_result_line_count(result); index++ {
		var score C.double
		C.supertris_result_line_score(result, index, &score)
		fmt.Printf("%+.3f %s\n", score, text(func(out *C.char, size C.size_t) C.size_t {
			return C.supertris_result_line_moves(result, index, out, size)
		}))
	}
	return nil
}

func main() {
	rules := flag.String("rules", "classic", "words joined by +, such as fractal+sudoku=5")
	limit := flag.Duration("time", time.Second, "how long to search")
	flag.Parse()

	ctx, restoreSignal := signal.NotifyContext(context.Background(), os.Interrupt)
	defer restoreSignal()
	ctx, cancel := context.WithTimeout(ctx, *limit)
	defer cancel()
	if err := analyse(ctx, *rules, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(1)
	}
}
