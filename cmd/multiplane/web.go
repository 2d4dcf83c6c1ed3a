package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/spf13/pflag"

	"github.com/multiplane2d/multiplane/cmd/multiplane/internal/site"
)

func defineWeb(c console, flags *pflag.FlagSet) func(string) error {
	output := flags.StringP("output", "o", "", "save the page, the game and its loader in this `folder`")
	serve := flags.Bool("serve", false, "serve the game on loopback, and build it again at each reload")
	port := flags.Uint16("port", 0, "the `port` for --serve (default: any that is free)")
	title := flags.String("title", "", "the page's `title` until the game sets one (default: the name of DIR)")

	return func(folder string) error {
		switch {
		case *serve == flags.Changed("output"):
			return usageError("give either -o or --serve")
		case !*serve && (*output == "" || *output == standardOutput):
			return usageError("-o must name a folder")
		case !*serve && flags.Changed("port"):
			return usageError("--port needs --serve")
		}
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		builder, err := site.NewBuilder(folder, *title)
		if err != nil {
			return err
		}
		defer builder.Close()
		if *serve {
			return serveSite(ctx, c, builder, *port)
		}
		return saveSite(ctx, c, builder, *output)
	}
}

func saveSite(ctx context.Context, c console, builder *site.Builder, folder string) error {
	built, err := builder.Build(ctx)
	if err != nil {
		return err
	}
	keptPage, err := built.Save(ctx, folder)
	if err == nil && keptPage {
		c.say("Kept your own %s. It plays the game if it has <script src=%q></script>.", filepath.Join(folder, site.PageFile), site.LoaderFile)
	}
	return err
}

// serveSite returns when ctx ends.
func serveSite(ctx context.Context, c console, builder *site.Builder, port uint16) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return err
	}
	defer listener.Close()
	handler, err := site.NewServer(ctx, builder, c.complain)
	if err != nil {
		return err
	}
	server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	c.say("Serving http://%s/ until Ctrl-C", listener.Addr())
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
