import react from "@vitejs/plugin-react";
import { fileURLToPath, URL } from "node:url";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  resolve: { alias: { "@": fileURLToPath(new URL("src", import.meta.url)) } },
  build: {
    // The content policy allows no data: fonts.
    assetsInlineLimit: 0,
    // The bundle is read from the binary, not downloaded.
    chunkSizeWarningLimit: 2000,
    reportCompressedSize: false,
  },
});
