const path = require("node:path");
const { inspect } = require("node:util");

const RECEPTION = "made-up-reception-key";
const DOCTOR = "made-up-doctor-key";
const NOW = Date.parse("2031-03-03T10:00:00Z");

/** Makes a witness that serves the app from a seeded sql.js database, and notes each repository call and response. */
const visiting = (visit) => async (load) => {
  Object.assign(process.env, { TZ: "UTC", RECEPTION_API_KEY: RECEPTION, DOCTOR_API_KEY: DOCTOR });
  Date.now = () => NOW;
  const seen = [];
  process.on("unhandledRejection", (error) => seen.push(`unhandled ${error}`));

  load("reflect-metadata");
  const { Logger, ValidationPipe } = load("@nestjs/common");
  // Nest's log lines hold the process id, which differs in every run.
  Logger.overrideLogger(false);
  const { TypeOrmModule } = load("@nestjs/typeorm");
  const module = await load("@nestjs/testing")
    .Test.createTestingModule({ imports: [load("./src/app.module.ts").AppModule] })
    .overrideModule(load("./src/database/database.module.ts").DatabaseModule)
    .useModule(
      TypeOrmModule.forRoot({ type: "sqljs", autoLoadEntities: true, synchronize: true, retryAttempts: 0 }),
    )
    .compile();
  const app = module.createNestApplication({ logger: false });
  app.useGlobalPipes(new ValidationPipe({ whitelist: true, transform: true }));
  await app.listen(0, "127.0.0.1");

  const database = app.get(load("typeorm").DataSource);
  await database.getRepository("Doctor").save([
    { name: "Dr Okafor", hourlyRateCents: 12_050 },
    { name: "Dr Lindqvist", hourlyRateCents: 9000, startHour: 12, endHour: 20 },
    { name: "Dr Retired", hourlyRateCents: 5000, active: false },
  ]);
  await database.getRepository("Patient").save([
    { name: "Mina Park", email: "mina@example.test", balanceCents: 1500 },
    { name: "Arlo Finch", email: "arlo@example.test", insured: true },
    { name: "Tomas Marin", email: "tomas@example.test", balanceCents: 20_000 },
    { name: "Bea Quill", email: "bea@example.test", balanceCents: 20_001 },
  ]);
  for (const entity of ["Doctor", "Patient", "Appointment"]) {
    const repository = database.getRepository(database.getMetadata(entity).target);
    for (const method of ["create", "save", "find", "findOneBy", "findAndCount", "existsBy", "countBy"]) {
      const original = repository[method].bind(repository);
      repository[method] = (...args) => {
        seen.push(
          `${entity}.${method} ${inspect(args, { depth: null, breakLength: Infinity, compact: true })}`,
        );
        return original(...args);
      };
    }
  }

  const origin = await app.getUrl();
  await visit(async (route, body, key = RECEPTION) => {
    const [method, url] = route.split(" ");
    const response = await fetch(origin + url, {
      method,
      headers: { "content-type": "application/json", ...(key && { "x-api-key": key }) },
      body: body && JSON.stringify(body),
    });
    seen.push(`${route} -> ${response.status} ${await response.text()}`);
  });
  await app.close();
  return seen;
};

const patients = visiting(async (send) => {
  await send("GET /patients", undefined, null);
  await send("GET /patients", undefined, "made-up-wrong-key");
  await send("POST /patients", { name: " Cleo Vance ", email: "Cleo@Example.test", balanceCents: -5 });
  await send("POST /patients", { name: "Mina Again", email: "MINA@example.test" });
  await send("POST /patients", { name: "No Address", email: "nowhere" });
  await send("POST /patients", { name: "X", email: "x@example.test", insured: "yes" });
  for (const query of ["", "limit=2", "limit=2&page=3", "search=AR", "search=zz", "limit=51", "page=0"])
    await send(`GET /patients?${query}`);
  for (const id of [2, 99, "two"]) await send(`GET /patients/${id}`, undefined, DOCTOR);
  await send("PATCH /patients/2", { name: " Arlo Wren " });
  await send("PATCH /patients/2", { insured: false });
  await send("PATCH /patients/2", { name: "" });
  await send("PATCH /patients/99", { insured: true });
  await send("POST /patients/1/payments", { amountCents: 100 }, DOCTOR);
  for (const amountCents of [-100, 0, 2.5, 1501, 500, 1000])
    await send("POST /patients/1/payments", { amountCents });
  await send("GET /patients/1");
});

const appointments = visiting(async (send) => {
  const book = (patientId, doctorId, time, minutes = 30) =>
    send("POST /appointments", { patientId, doctorId, startsAt: `2031-03-${time}:00Z`, minutes });
  await send("GET /appointments?doctorId=1&date=2031-03-04", undefined, null);
  await book(1, 1, "04T10:00");
  await book(1, 1, "04T09:00", 45);
  await book(2, 1, "04T16:30");
  await book(3, 1, "04T10:30", 60);
  await book(2, 2, "05T12:00", 15);
  await book(2, 1, "04T10:15");
  await book(2, 1, "04T08:45", 15);
  await book(2, 1, "05T16:45");
  await book(2, 1, "03T10:00");
  await book(2, 1, "05T11:00", 20);
  await book(4, 1, "05T13:00");
  await book(2, 3, "05T14:00");
  await book(99, 1, "05T15:00");
  await send("POST /appointments", { startsAt: "soon" });
  for (const query of ["1&date=2031-03-04", "2&date=2031-03-04", "9&date=2031-03-04", "1&date=2031-02-30"])
    await send(`GET /appointments?doctorId=${query}`);

  // The first has exactly 24 hours' notice, and the second has 23.
  for (const id of [1, 2, 2, 99]) await send(`POST /appointments/${id}/cancel`);
  await book(2, 1, "04T10:00");
  await send("POST /appointments/3/complete");
  for (const id of [3, 3, 4, 1]) await send(`POST /appointments/${id}/complete`, undefined, DOCTOR);
  await send("POST /appointments/3/cancel");
  await send("GET /appointments?doctorId=1&date=2031-03-04");
  await send("GET /patients");
});

const APPOINTMENTS_CONTROLLER = "src/appointments/appointments.controller.ts";
const APPOINTMENTS_SERVICE = "src/appointments/appointments.service.ts";
const PATIENTS_CONTROLLER = "src/patients/patients.controller.ts";
const PATIENTS_SERVICE = "src/patients/patients.service.ts";
const PATIENT_DTOS = "src/patients/dto/patient.dto.ts";
const GUARD = "src/auth/staff.guard.ts";

const slip = (name, witness, ...edit) => ({ name, witness, edits: [edit] });
const refactor = (name, ...removes) => ({ name, folder: path.join(__dirname, "refactors", name), removes });

module.exports = {
  name: "nest-clinic",
  folder: path.join(__dirname, "app"),
  packages: [
    "@nestjs/common@11.2.14",
    "@nestjs/core@11.2.14",
    "@nestjs/platform-express@11.2.14",
    "@nestjs/testing@11.2.14",
    "@nestjs/typeorm@11.0.3",
    "class-transformer@0.5.1",
    "class-validator@0.14.4",
    "pg@8.16.3",
    "reflect-metadata@0.2.2",
    "rxjs@7.8.2",
    "sql.js@1.17.0",
    "typeorm@0.3.31",
  ],
  modules: ["src/main.ts"],
  witnesses: { patients, appointments },
  slips: [
    slip("dropped-guard", "appointments", APPOINTMENTS_CONTROLLER, "@UseGuards(StaffGuard)\n", ""),
    slip("dropped-role", "appointments", APPOINTMENTS_CONTROLLER, '  @Roles("doctor")\n', ""),
    slip("payment-answers-201", "patients", PATIENTS_CONTROLLER, "  @HttpCode(200)\n", ""),
    slip(
      "swapped-payment-arguments",
      "patients",
      PATIENTS_CONTROLLER,
      "pay(id, dto.amountCents)",
      "pay(dto.amountCents, id)",
    ),
    slip("roles-read-from-the-class", "patients", GUARD, "context.getHandler()", "context.getClass()"),
    slip("dropped-positive-validator", "patients", PATIENT_DTOS, "@IsPositive() ", ""),
    slip(
      "dropped-query-conversion",
      "appointments",
      "src/appointments/dto/appointment.dto.ts",
      "@Type(() => Number) ",
      "",
    ),
    slip(
      "wrong-column-default",
      "patients",
      "src/patients/patient.entity.ts",
      "default: false",
      "default: true",
    ),
    slip("page-off-by-one", "patients", PATIENTS_SERVICE, "(page - 1) * limit", "page * limit"),
    slip(
      "charge-replaces-balance",
      "appointments",
      PATIENTS_SERVICE,
      "balanceCents += amountCents",
      "balanceCents = amountCents",
    ),
    slip("or-ignores-false", "patients", PATIENTS_SERVICE, "dto.insured ?? ", "dto.insured || "),
    slip(
      "duplicate-check-uses-raw-email",
      "patients",
      PATIENTS_SERVICE,
      "existsBy({ email })",
      "existsBy({ email: dto.email })",
    ),
    slip(
      "dropped-await-on-clash-check",
      "appointments",
      APPOINTMENTS_SERVICE,
      "await this.assertFree",
      "this.assertFree",
    ),
    slip(
      "penalty-at-exactly-24-hours",
      "appointments",
      APPOINTMENTS_SERVICE,
      "noticeHours < ",
      "noticeHours <= ",
    ),
    slip(
      "visit-charged-to-doctor-id",
      "appointments",
      APPOINTMENTS_SERVICE,
      "appointment.patientId, appointment.feeCents",
      "appointment.doctorId, appointment.feeCents",
    ),
    slip("dropped-active-filter", "appointments", APPOINTMENTS_SERVICE, "{ id, active: true }", "{ id }"),
    slip(
      "clash-answers-400",
      "appointments",
      APPOINTMENTS_SERVICE,
      'ConflictException("That slot',
      'BadRequestException("That slot',
    ),
    slip("closing-time-ignores-length", "appointments", APPOINTMENTS_SERVICE, "from + minutes >", "from >"),
  ],
  refactors: [
    refactor("extract-doctors-module"),
    refactor("move-rules-into-entities"),
    refactor("extract-fee-functions"),
    refactor("split-and-rename-guard", GUARD),
    refactor("one-file-per-patient-dto", PATIENT_DTOS),
    refactor("extract-appointments-repository"),
    refactor("extract-response-helpers"),
  ],
};
