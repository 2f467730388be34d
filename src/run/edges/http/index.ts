// Makes requests of an application in its own process.
import type http from "node:http";
import { isOnRoute } from "../../../core/script/edges";
import { connectionsInUse } from "../../databases/pools";
import type { Driver, Edge, Scene, Site } from "../edge";
import { leaveOutLogs } from "../logs";
import { watchJson } from "../watched-json";
import { exchange, type RequestOptions } from "./exchange";
import { ResponseText } from "./response-text";
import { routesOf, watchRouters } from "./routes";
import { Servers } from "./servers";

export class HttpEdge implements Edge {
  private readonly servers: Servers;
  private server!: http.Server;
  private routes: string[] = [];

  constructor(private readonly site: Site) {
    this.servers = new Servers(site);
  }

  onPackage(file: string, exports: unknown): void {
    watchRouters(file, exports, this.site.loader);
  }

  async start(subject: unknown): Promise<void> {
    this.server = await this.servers.serverOf(subject);
    this.routes = routesOf(this.server, this.site.loader);
  }

  driverFor(scene: Scene): Driver {
    const { printout, replies, catchUp, clues, mark, doubt, failure } = scene;
    if (clues) clues.routes = this.routes;
    leaveOutLogs(scene);
    // A handler that rejects leaves its request unanswered, which a client would see.
    const sayUncaught = (error: unknown): void => printout.printLine(`uncaught ${failure(error)}`);
    printout.onUncaught = sayUncaught;
    const text = new ResponseText(printout.show);
    const request = async (address: string, options?: RequestOptions): Promise<void> => {
      const inUse = connectionsInUse();
      // Errors come last, since one more router or `await` decides whether they overtake the response.
      const uncaught: unknown[] = [];
      printout.onUncaught = (error) => void uncaught.push(error);
      const response = await exchange(this.server, address, options);
      for (const line of response ? text.linesOf(response) : ["no response"]) printout.printLine(line);
      await catchUp();
      if (replies.hasBeenAsked) await replies.settled();
      printout.onUncaught = sayUncaught;
      for (const error of uncaught) sayUncaught(error);
      if (connectionsInUse() > inUse) printout.printLine("a connection to the database was not released");
      // Each request brings its own replies, so that any two can follow one another.
      replies.forget();

      const { status = 0, body = "" } = response ?? {};
      const route = this.routes.find((each) => isOnRoute(address, each)) ?? address.replace(/\?.*/, "");
      mark(`${route} ${status}`);
      if (status > 0 && status < 400) mark(route);
      if (status === 0 || status >= 500) doubt("odd");
      if (clues) clues.response = { status, text: String(body).slice(0, 4000) };
    };
    return { steps: { request }, end: watchJson(scene) };
  }
}
