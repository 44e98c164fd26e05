// package.json pins this library exactly: 1.6 crashes Node 20 as it loads.
declare module "fs-native-extensions" {
  export function tryLock(fd: number, options?: { shared?: boolean }): boolean;
  export function getAttr(fd: number, name: string): Promise<Buffer | null>;
  export function setAttr(fd: number, name: string, value: string): Promise<void>;
  export function removeAttr(fd: number, name: string): Promise<void>;
}
