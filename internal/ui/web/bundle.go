package web

// static/app.js, brotli.js and notices.txt are made from _client, after 'npm ci' there. They are committed, so a build needs no Node.js.

//go:generate go run github.com/evanw/esbuild/cmd/esbuild@v0.28.2 _client/src/main.tsx --bundle --minify --format=esm --target=es2022 --log-level=warning --outfile=static/app.js
//go:generate go run github.com/evanw/esbuild/cmd/esbuild@v0.28.2 _client/node_modules/brotli-compress/js.mjs --bundle --minify --global-name=brotli --target=es2022 --log-level=warning --outfile=static/brotli.js
//go:generate npm --prefix _client --silent run notices
