// Serves dist/ on loopback, on PORT, or else on 8000 or any free port.
import { createServer } from "node:http";
import sirv from "sirv";

const server = createServer(sirv("dist", { dev: true }));
server.on("listening", () => {
  console.log(
    `Springlab is running at http://127.0.0.1:${server.address().port}/ (Ctrl+C stops it)`,
  );
});
server.on("error", (error) => {
  if (error.code === "EADDRINUSE" && !process.env.PORT) return server.listen(0, "127.0.0.1");
  console.error(`springlab: ${error.message}`);
  process.exit(1);
});
server.listen(Number(process.env.PORT ?? 8000), "127.0.0.1");
