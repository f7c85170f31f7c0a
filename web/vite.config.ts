import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses, so that the built folder works under any path of any host.
  base: "./",
  build: { assetsInlineLimit: 0, modulePreload: false },
});
