// package.json pins this library exactly: 1.6 crashes Node 20 as it loads.
declare module "fs-native-extensions" {
  export function tryLock(fd: number, options?: { shared?: boolean }): boolean;
}
