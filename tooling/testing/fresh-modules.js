// Runs before each test file. Our own modules start afresh, and only the libraries stay loaded.
import { vi } from "vitest";

vi.resetModules();
