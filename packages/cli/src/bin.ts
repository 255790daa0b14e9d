#!/usr/bin/env node
import { cli } from "./cli.ts"
import { runMain } from "./main.ts"

runMain(cli)
