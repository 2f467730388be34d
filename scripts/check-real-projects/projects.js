// Each project has its files, what its masters must show, a slip, and the ways to run it under Jest.
const PACKAGES = [
  ...[
    "react@19",
    "react-dom@19",
    "jsdom@26",
    "jquery@3",
    "lodash@4",
    "mongoose@8",
    "pino@9",
    "typescript@5.9",
  ],
  ...["@nestjs/common@11", "@nestjs/core@11", "@nestjs/testing@11", "@nestjs/typeorm@11", "typeorm@0.3"],
  ...["reflect-metadata@0.2", "rxjs@7", "jest@30", "jest-environment-jsdom@30"],
  ...["express@5", "better-sqlite3@12", "knex@3", "mocha@11", "vitest@4.1", "jest29@npm:jest@29"],
  ...["@nestjs/platform-express@11", "fastify@5", "pg@8"],
];

const react = {
  files: {
    "Tag.module.css": ".tag { color: green }\n.heavy { color: red }",
    "base.css": "body { margin: 0 }",
    "box.svg": "<svg/>",
    "Tag.jsx": `import { useState } from "react";
import "./base.css";
import box from "./box.svg";
import styles from "./Tag.module.css";
export default function Tag({ kg }) {
  const [count, setCount] = useState(1);
  return <button className={count * kg > 20 ? styles.heavy : styles.tag} onClick={() => setCount(count + 1)}><img src={box} />{count * kg} kg</button>;
}`,
    "tag.cases.jsx": `import { cases } from "golden-assay";
import { act } from "react";
import { createRoot } from "react-dom/client";
import Tag from "./Tag";
export default cases({
  environment: "jsdom",
  async run(kg) {
    globalThis.IS_REACT_ACT_ENVIRONMENT = true;
    await act(() => createRoot(document.body.appendChild(document.createElement("main"))).render(<Tag kg={kg} />));
    await act(() => document.querySelector("button").click());
    return document.body.innerHTML;
  },
  examples: { heavy: 11, light: 10 },
});`,
  },
  shows:
    /^<main><button class="heavy"><img src="\/box.svg">22 kg<\/button><\/main>\n<main><button class="tag">/,
  slip: ["Tag.jsx", "> 20", ">= 20"],
  jestOptions: [[]],
};

const nest = {
  files: {
    "tsconfig.json": {
      compilerOptions: {
        module: "commonjs",
        target: "ES2021",
        experimentalDecorators: true,
        emitDecoratorMetadata: true,
        skipLibCheck: true,
      },
    },
    "keg.entity.ts": `import { Column, Entity, PrimaryGeneratedColumn } from "typeorm";
@Entity()
export class Keg {
  @PrimaryGeneratedColumn() id: number;
  @Column() litres: number;
}`,
    "keg.service.ts": `import { Injectable, NotFoundException } from "@nestjs/common";
import { InjectRepository } from "@nestjs/typeorm";
import { Repository } from "typeorm";
import { Keg } from "./keg.entity";
@Injectable()
export class Prices { perLitre = 3; }
@Injectable()
export class KegService {
  constructor(@InjectRepository(Keg) private kegs: Repository<Keg>, private prices: Prices) {}
  async price(id: number) {
    const keg = await this.kegs.findOneBy({ id });
    if (!keg) throw new NotFoundException();
    return keg.litres * this.prices.perLitre - (keg.litres >= 50 ? 10 : 0);
  }
}`,
    "keg.cases.ts": `import { Test } from "@nestjs/testing";
import { getRepositoryToken } from "@nestjs/typeorm";
import { cases } from "golden-assay";
import { getMetadataArgsStorage } from "typeorm";
import { Keg } from "./keg.entity";
import { KegService, Prices } from "./keg.service";
export default cases({
  async run(litres: number) {
    const kegs = { provide: getRepositoryToken(Keg), useValue: { findOneBy: async () => ({ litres }) } };
    const app = await Test.createTestingModule({ providers: [KegService, Prices, kegs] }).compile();
    const columns = getMetadataArgsStorage().columns.map(({ propertyName, options }) => propertyName + ":" + (options.type as Function).name);
    return columns + " " + (await app.get(KegService).price(1));
  },
  examples: { large: 50, small: 5 },
});`,
  },
  shows: /^id:Number,litres:Number 140\nid:Number,litres:Number 15$/,
  slip: ["keg.service.ts", ">= 50", "> 50"],
};

const mongoose = {
  files: {
    "keg.js": `const mongoose = require("mongoose");
module.exports = mongoose.model("Keg", new mongoose.Schema({ name: { type: String, required: true }, litres: { type: Number, max: 50 } }));`,
    "keg.cases.js": `const Keg = require("./keg");
module.exports = { run: (fields) => new Keg(fields).validateSync()?.message ?? "valid", examples: { full: { name: "a", litres: 50 }, nameless: { litres: 1 } } };`,
  },
  shows: /^valid\nKeg validation failed: name: Path `name` is required/,
  slip: ["keg.js", "max: 50", "max: 49"],
  jestOptions: [[]],
};

const jquery = {
  files: {
    "stripe.js": `var STRIPE_CLASS = "odd";
(function ($) {
  $.fn.stripe = function () {
    return this.find("li").each(function (index) { if (index % 2 === 1) $(this).addClass(STRIPE_CLASS); }).end();
  };
})(jQuery);`,
    "stripe.cases.js": `window.jQuery = require("jquery");
require("./stripe");
module.exports = {
  environment: "jsdom",
  run(count) {
    jQuery("<ul>" + "<li></li>".repeat(count) + "</ul>").appendTo("body").stripe();
    return document.body.innerHTML;
  },
  examples: { one: 1, two: 2 },
};`,
  },
  shows: /^<ul><li><\/li><\/ul>\n<ul><li><\/li><li class="odd"><\/li><\/ul>$/,
  slip: ["stripe.js", "=== 1", "=== 0"],
  jestOptions: [["--env=jsdom"]],
};

const debounce = {
  files: {
    "search.js": `const { debounce } = require("lodash");
exports.search = debounce((text) => console.log(Date.now() % 1000, "ms:", text), 20);`,
    "search.cases.js": `const { search } = require("./search");
const wait = (ms) => new Promise((done) => setTimeout(done, ms));
module.exports = {
  clock: "virtual",
  async run(gap) { search("a"); await wait(gap); search("ab"); await wait(300); },
  examples: { quick: 10, slow: 30 },
};`,
  },
  shows: /^30 ms: ab\n\n20 ms: a\n50 ms: ab\n$/,
  slip: ["search.js", "20)", "25)"],
  jestOptions: [[], ["--env=jsdom"], ["--env=jsdom", `--config={"fakeTimers":{"enableGlobally":true}}`]],
};

module.exports = { PACKAGES, PROJECTS: { react, nest, mongoose, jquery, debounce } };
