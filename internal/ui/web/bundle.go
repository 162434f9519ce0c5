package web

// static/app.js and static/notices.txt are made from _client, after 'npm ci' there. Both are committed, so a build needs no Node.js.

//go:generate go run github.com/evanw/esbuild/cmd/esbuild@v0.28.2 _client/src/main.tsx --bundle --minify --format=esm --target=es2022 --log-level=warning --outfile=static/app.js
//go:generate npm --prefix _client --silent run notices
