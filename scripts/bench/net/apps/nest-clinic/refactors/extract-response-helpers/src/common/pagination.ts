export const pageWindow = (page: number, limit: number) => ({ skip: (page - 1) * limit, take: limit });

export function toPage<T>([items, total]: [T[], number], page: number, limit: number) {
  return { items, total, page, pages: Math.ceil(total / limit) };
}
