// Pins a small app on each framework at its edge, unaided. A refactor must then pass, and a slip must fail.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { run, writeFiles } = require("../check-package/shell");
const { commitAll } = require("./commit");

const MAIN = path.join(__dirname, "..", "..", "dist", "cli", "main.js");
const RUNS = ["--runs", "100"];

// Each app has its files, what its transcripts must show, a refactor that its users cannot see, a slip in the refactored
// code, and what the report of that slip must show. One that `isCompared` goes through `assay diff` too.
const express = {
  module: "app.js",
  files: {
    ".env.example": "API_KEY=made-up-key\n",
    "app.js": `const express = require("express");
const { Pool } = require("pg");
const pool = new Pool();
const app = express();
app.use(express.json());
app.get("/books/:id", async (req, res) => {
  const { rows } = await pool.query("SELECT title, cents FROM books WHERE id = $1", [req.params.id]);
  if (rows.length === 0) return res.status(404).json({ error: "no such book" });
  res.json({ title: rows[0].title, price: rows[0].cents / 100 });
});
app.post("/books", async (req, res) => {
  if (req.get("x-api-key") !== process.env.API_KEY) return res.status(401).json({ error: "no key" });
  if (!req.body?.title) return res.status(400).json({ error: "title is required" });
  await pool.query("INSERT INTO books (title) VALUES ($1)", [req.body.title]);
  res.status(201).json({ title: req.body.title });
});
module.exports = app;`,
  },
  shows: [
    /"GET \/books\/(\d+)"\)\nsql: SELECT title, cents FROM books WHERE id = \$1 -- \["\1"]\n200 OK\n[^>]*price: \d/,
    /404 Not Found\n[^>]*"no such book"/,
    /"x-api-key": "made-up-key".*\nsql: INSERT INTO books .*\n201 Created\n/,
    /401 Unauthorized\n[^>]*"no key"/,
    /400 Bad Request\n[^>]*"title is required"/,
  ],
  refactor: {
    "books.js": `const pool = new (require("pg").Pool)();
const needsKey = (request, response, next) =>
  request.headers["x-api-key"] === process.env.API_KEY ? next() : response.status(401).json({ error: "no key" });
module.exports = require("express").Router()
  .get("/:id", async ({ params }, response) => {
    const { rows: [book] } = await pool.query({ text: \`SELECT title, cents
      FROM books WHERE id = $1\`, values: [params.id] });
    if (book) response.json({ title: book.title, price: book.cents / 100 });
    else response.status(404).json({ error: "no such book" });
  })
  .post("/", needsKey, async ({ body }, response) => {
    const title = body?.title;
    if (!title) return response.status(400).json({ error: "title is required" });
    await pool.query("INSERT INTO books (title) VALUES ($1)", [title]);
    response.status(201).json({ title });
  });`,
    "app.js": `const express = require("express");
module.exports = express().use(express.json()).use("/books", require("./books"));`,
  },
  slip: ["books.js", "status(201)", "status(200)"],
  caught: /- 201 Created\n.*\+ 200 OK/,
  isCompared: true,
};

const fastify = {
  module: "app.js",
  files: {
    "app.js": `const app = require("fastify")({ logger: true });
const body = { type: "object", required: ["kg"], properties: { kg: { type: "integer", minimum: 1 } } };
app.post("/quotes", { schema: { body } }, async (request) => ({ cents: request.body.kg > 20 ? 900 : 500 }));
module.exports = app;`,
  },
  shows: [
    /"POST \/quotes", \{ body: \{ kg: 20 } }\)\n200 OK\n\{ cents: 500 }/,
    /200 OK\n\{ cents: 900 }/,
    /400 Bad Request\n[^>]*must have required property 'kg'/,
  ],
  refactor: {
    "quotes.js": `const body = { type: "object", required: ["kg"], properties: { kg: { type: "integer", minimum: 1 } } };
const centsFor = ({ kg }) => (kg <= 20 ? 500 : 900);
module.exports = async (app) => app.post("/quotes", { schema: { body } }, (request, reply) => reply.send({ cents: centsFor(request.body) }));`,
    "app.js": `const app = require("fastify")();
app.register(require("./quotes"));
module.exports = app;`,
  },
  slip: ["quotes.js", "<= 20", "< 20"],
  caught: /- .*cents: 500.*\n.*\+ .*cents: 900/,
};

const nest = {
  module: "main.ts",
  files: {
    "tsconfig.json": {
      compilerOptions: {
        module: "commonjs",
        target: "ES2021",
        experimentalDecorators: true,
        emitDecoratorMetadata: true,
      },
    },
    "main.ts": `import { NestFactory } from "@nestjs/core";
import { AppModule } from "./app.module";
async function bootstrap() {
  const app = await NestFactory.create(AppModule);
  app.setGlobalPrefix("api");
  await app.listen(3000);
}
bootstrap();`,
    "app.module.ts": `import { Body, ConflictException, Controller, Get, Module, Param, ParseIntPipe, Post } from "@nestjs/common";
@Controller("rooms")
class RoomsController {
  @Get(":id")
  find(@Param("id", ParseIntPipe) id: number) {
    return { id, beds: 2 };
  }
  @Post()
  add(@Body() room: { beds: number }) {
    if (room.beds > 4) throw new ConflictException("too many beds");
    return { beds: room.beds };
  }
}
@Module({ controllers: [RoomsController] })
export class AppModule {}`,
  },
  shows: [
    /"GET \/api\/rooms\/(\d+)"\)\n200 OK\n[^>]*\{ beds: 2, id: \1 }/,
    /400 Bad Request\n[^>]*numeric string is expected/,
    /"POST \/api\/rooms", \{ body: \{ beds: 4 } }\)\n201 Created\n/,
    /409 Conflict\n[^>]*"too many beds"/,
  ],
  refactor: {
    "hotel.ts": `import { ConflictException, Injectable } from "@nestjs/common";
@Injectable()
export class Hotel {
  build({ beds }: { beds: number }) {
    if (beds > 4) throw new ConflictException("too many beds");
    return { beds };
  }
}`,
    "app.module.ts": `import { Body, Controller, Get, Module, Param, ParseIntPipe, Post } from "@nestjs/common";
import { Hotel } from "./hotel";
@Controller()
class HotelController {
  constructor(private readonly hotel: Hotel) {}
  @Get("rooms/:number")
  room(@Param("number", ParseIntPipe) number: number) {
    return { id: number, beds: 2 };
  }
  @Post("rooms")
  build(@Body() plan: { beds: number }) {
    return this.hotel.build(plan);
  }
}
@Module({ controllers: [HotelController], providers: [Hotel] })
export class AppModule {}`,
  },
  slip: ["hotel.ts", "> 4", ">= 4"],
  caught: /- 201 Created\n[^]*\+ 409 Conflict/,
};

const react = {
  module: "Counter.jsx",
  files: {
    "Counter.jsx": `import { Component } from "react";
export default class Counter extends Component {
  state = { count: 0 };
  add = () => {
    const count = this.state.count + 1;
    this.setState({ count });
    this.props.onChange(count);
  };
  render() {
    return <div><p>{this.props.label}: {this.state.count}</p><button onClick={this.add}>Add</button></div>;
  }
}`,
  },
  shows: [
    /> render\(Counter, .*\n<p> .*: 0\n<button> Add\n> click\("button", "Add"\)\nonChange\(1\)\n.*<p> .*: 1\n/,
  ],
  refactor: {
    "Counter.jsx": `import { useState } from "react";
const Total = ({ label, count }) => <p>{label}: {count}</p>;
export default function Counter({ label, onChange }) {
  const [count, setCount] = useState(0);
  function add() {
    setCount(count + 1);
    onChange(count + 1);
  }
  return <div><Total label={label} count={count} /><button onClick={add}>Add</button></div>;
}`,
  },
  slip: ["Counter.jsx", "onChange(count + 1)", "onChange(count)"],
  caught: /- .*onChange\(1\)\n.*\+ .*onChange\(0\)/,
};

const focus = {
  module: "Note.jsx",
  files: {
    "Note.jsx": `import { useEffect, useRef, useState } from "react";
export default function Note() {
  const [isOpen, setOpen] = useState(false);
  const field = useRef();
  useEffect(() => field.current?.focus(), [isOpen]);
  return isOpen ? <input aria-label="Note" ref={field} /> : <button onClick={() => setOpen(true)}>Write</button>;
}`,
  },
  shows: [/> click\("button", "Write"\)\n.*<input .*\nfocus on textbox "Note"\n/],
  refactor: {
    "Note.jsx": `import { useState } from "react";
export default function Note() {
  const [isOpen, setOpen] = useState(false);
  return isOpen ? <input aria-label="Note" autoFocus /> : <button onClick={() => setOpen(true)}>Write</button>;
}`,
  },
  slip: ["Note.jsx", " autoFocus", ""],
  caught: /- focus on textbox "Note"/,
};

async function checkEdge(folder, { module, files, shows, refactor, slip, caught, isCompared }) {
  const assay = async (words, status) =>
    (await run(folder, [process.execPath, MAIN, ...words], status)).stdout;
  writeFiles(folder, { "package.json": {}, ...files });
  await assay(["pin", module, ...RUNS]);
  await assay(["approve", "--all"]);
  const approvals = path.join(folder, "approvals");
  const masters = fs.readdirSync(approvals).filter((file) => file.includes(".approved."));
  const transcripts = masters.map((file) => fs.readFileSync(path.join(approvals, file), "utf8")).join("\n");
  for (const pattern of shows) assert.match(transcripts, pattern);
  await assay(["check"]);
  if (isCompared) await commitAll(folder);

  writeFiles(folder, refactor);
  await assay(["check"]);
  if (isCompared) assert.match(await assay(["diff", ...RUNS]), /^no difference /m);

  const [file, from, to] = slip;
  assert.ok(refactor[file].includes(from));
  writeFiles(folder, { [file]: refactor[file].replace(from, to) });
  assert.match(await assay(["check"], 1), caught);
  if (isCompared) assert.match(await assay(["diff", ...RUNS], 1), caught);
}

module.exports = { APPS: { express, fastify, nest, react, focus }, checkEdge };
