#!/usr/bin/env node
import { requireFrom } from "../run/process/packed";

requireFrom("command")("cli/start.js");
