import { download } from "./platform.js";
import { serve } from "./serve.js";

const take = serve(download, (message) => postMessage(message));
self.onmessage = ({ data }) => take(data);
