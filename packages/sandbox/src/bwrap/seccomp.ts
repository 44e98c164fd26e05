/** The numbers of the calls in one of the kernel's interfaces. A 64-bit kernel also serves 32-bit programs. */
interface Abi {
  id: number;
  /** add_key, request_key and keyctl. */
  keys: number[];
  socket: number;
}

const ABIS: Record<string, Abi[]> = {
  x64: [
    { id: 0xc000003e, keys: [248, 249, 250], socket: 41 },
    { id: 0x40000003, keys: [286, 287, 288], socket: 359 },
  ],
  arm64: [
    { id: 0xc00000b7, keys: [217, 218, 219], socket: 198 },
    { id: 0x40000028, keys: [309, 310, 311], socket: 281 },
  ],
};

// It can open sockets out of the filter's sight. Programs fall back without it, as they must under Docker.
const IO_URING_SETUP = 425;
const AF_VSOCK = 40;
const X32_BIT = 0x40000000;

const FIELD = { call: 0, abi: 4, firstArgument: 16 };
const [LOAD, AND, IF_EQUAL, RETURN] = [0x20, 0x54, 0x15, 0x06];
const [ALLOW, REFUSE] = [0x7fff0000, 0x00050000 | 38];

/** Classic BPF. `IF_EQUAL` runs the next `guarded` instructions only if its value matches. */
type Instruction = [code: number, value: number, guarded?: number];

const onlyIf = (value: number, ...body: Instruction[]): Instruction[] => [[IF_EQUAL, value, body.length], ...body];

/**
 * Answers ENOSYS where no namespace stands between a command and the host: the operator's kernel keyrings, which hold
 * such things as Kerberos tickets, and the sockets of a virtual machine to its hypervisor. Undefined on other processors.
 */
export function seccompFilter(): Buffer | undefined {
  const abis = ABIS[process.arch];
  if (!abis) return undefined;
  const rulesOf = ({ id, keys, socket }: Abi): Instruction[] =>
    onlyIf(
      id,
      [LOAD, FIELD.call],
      [AND, ~X32_BIT >>> 0],
      ...[...keys, IO_URING_SETUP].flatMap((call) => onlyIf(call, [RETURN, REFUSE])),
      ...onlyIf(socket, [LOAD, FIELD.firstArgument], ...onlyIf(AF_VSOCK, [RETURN, REFUSE])),
      [RETURN, ALLOW],
    );
  const program: Instruction[] = [[LOAD, FIELD.abi], ...abis.flatMap(rulesOf), [RETURN, REFUSE]];
  const bytes = Buffer.alloc(8 * program.length);
  for (const [index, [code, value, guarded = 0]] of program.entries()) {
    bytes.writeUInt16LE(code, 8 * index);
    bytes.writeUInt8(guarded, 8 * index + 3);
    bytes.writeUInt32LE(value, 8 * index + 4);
  }
  return bytes;
}
