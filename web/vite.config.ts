import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";

export default defineConfig({
  // It works from any folder of a host.
  base: "./",
  build: { assetsInlineLimit: 0 },
  server: { fs: { allow: [".."] } },
  plugins: [
    VitePWA({
      injectRegister: false,
      workbox: {
        globPatterns: ["**/*"],
        maximumFileSizeToCacheInBytes: 8 << 20,
        ignoreURLParametersMatching: [/./],
        navigateFallback: null,
        clientsClaim: true,
      },
      manifest: {
        name: "楚河 Chuhe",
        short_name: "楚河",
        theme_color: "#f6f1e7",
        background_color: "#f6f1e7",
        icons: [{ src: "icon.svg", sizes: "any", type: "image/svg+xml" }],
      },
    }),
  ],
});
